/** Tells a compiled shader from its first bytes. The server has the last word. */

export const SNIFFED_BYTES = 32;

const STARTS = ["DXBC", "BC\xc0\xde", "\xde\xc0\x17\x0b", "Microsoft C/C++ MSF 7.00"];

export function looksCompiled(bytes: Buffer): boolean {
  const start = bytes.toString("latin1");
  return start.includes("\0") && (STARTS.some((each) => start.startsWith(each)) || start.startsWith("DXIL", 8));
}
