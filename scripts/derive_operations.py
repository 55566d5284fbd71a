"""Prints the table of DXIL's operations, from the database in a checkout of DXC.

usage: python scripts/derive_operations.py DXC_CHECKOUT > analysis/shaderlens/model/operations.json
"""

import importlib
import json
import sys
from pathlib import Path
from typing import Any

_ATTRIBUTES = {"rn": "readnone", "ro": "readonly", "nd": "noduplicate", "nr": "noreturn", "amo": "argmemonly"}
_TRAITS = ("wave", "gradient", "deriv", "feedback", "barrier")


def _stated(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value}


def _operand(operand: Any) -> dict[str, object]:
    return _stated(name=operand.name, type=operand.llvm_type, const=operand.is_const, enum=operand.enum_name)


def _row(operation: Any) -> dict[str, object]:
    result, _, *operands = operation.ops
    return {
        "opcode": operation.dxil_opid,
        "name": operation.name,
        "class": operation.dxil_class,
        "result": result.llvm_type,
        "operands": list(map(_operand, operands)),
        "overloads": operation.oload_types,
        **_stated(
            model=".".join(map(str, operation.shader_model)),
            translated_from=".".join(map(str, operation.shader_model_translated)),
            stages=operation.shader_stages,
            traits=[trait for trait in _TRAITS if getattr(operation, f"is_{trait}")],
            attribute=operation.fn_attr and _ATTRIBUTES[operation.fn_attr],
        ),
    }


if __name__ == "__main__":
    sys.path.append(str(Path(sys.argv[1], "utils", "hct")))
    known = importlib.import_module("hctdb").db_dxil().get_dxil_ops()
    rows = (json.dumps(_row(each), separators=(",", ":")) for each in known if not each.is_reserved)
    print("[", ",\n".join(rows), "]", sep="\n")
