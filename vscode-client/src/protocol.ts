/** What the server, the extension and the overview's page say to each other. Lines count from 0. */

import type { Range } from "vscode-languageclient";

export interface Place {
  label: string;
  uri: string;
  range: Range;
}

export interface Status {
  text: string;
  detail: string;
}

export interface Table {
  title: string;
  rows: { cells: string[]; line: number | null }[];
  /** How many more rows there are. */
  omitted: number;
}

export interface Curve {
  title: string;
  /** In text order, each the highest of a stretch of the function. */
  points: { line: number; lanes: number; varying: number }[];
  /** 0 where there is none. */
  budget: number;
}

export interface Block {
  name: string;
  line: number;
  flags: string[];
  /** Whether part of a wave can skip it. */
  divergent: boolean;
  /** Positions in the graph's list of blocks. */
  successors: number[];
}

export interface FlowGraph {
  title: string;
  blocks: Block[];
}

export interface Overview {
  status: Status;
  tables: Table[];
  curve: Curve | null;
  graph: FlowGraph | null;
}

/** A command's answer that names a live document. */
export interface Live {
  uri: string;
}

export interface RunSummary extends Live {
  /** The one whose values are shown, if it ran. */
  thread: string | null;
  canSaveInputs: boolean;
}

/** Stretches of a document, each as its first and last line. */
export interface Highlight {
  uri: string;
  lines: [number, number][];
}

/** Stands on a line of the source, and leads to a place in the IR. */
export interface SourceNote extends Place {
  line: number;
  detail: string;
}

export interface SourceNotes {
  lenses: SourceNote[];
  notes: SourceNote[];
}

/** The server's commands, without the prefix `shaderlens.`. */
export interface Commands {
  targets(uri: string, kind: string, line: number): Place[];
  causes(uri: string, line: number): Place[];
  explain(text: string, uri: string | null): Live & { places: Place[] };
  disassemble(uri: string): Live | null;
  spirv(uri: string, line: number): Live;
  link(uri: string, otherUri: string): Live;
  unlink(uri: string, otherUri: string): null;
  compile(uri: string, answer: string | true | null): Live | { question: { prompt: string; value: string } };
  partners(uri: string, line: number): { highlights: Highlight[]; targets: Place[]; reason: string };
  sourceNotes(uri: string): SourceNotes;
  hintSettings(uri: string | null): Record<string, boolean>;
  run(uri: string, lens: string, line: number): RunSummary;
  thread(uri: string, thread: number[]): RunSummary;
  stop(uri: string): null;
  inputs(uri: string): { uri: string; text: string | null };
  debug(uri: string, lens: string, line: number): { type: string; name: string; request: string };
  status(uri: string, line: number): Status | null;
  overview(uri: string, line: number): Overview | null;
}

export interface ToPage {
  uri: string;
  file: string;
  /** The cursor's. */
  line: number;
  overview: Overview | null;
}

export type FromPage = { kind: "loaded" } | { kind: "reveal"; uri: string; line: number };
