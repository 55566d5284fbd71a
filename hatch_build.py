"""Leaves llvmlite out of the wheel where it has no build, and no environment marker can tell."""

import os
import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


def _goes_without_llvm() -> bool:
    is_musl = any(tag.startswith("musllinux") for tag in platform_tags())
    is_32_bit = sys.maxsize < 2**32
    return is_musl or is_32_bit or bool(os.environ.get("SHADERLENS_WITHOUT_LLVM"))


class WithoutLlvm(BuildHookInterface):
    def initialize(self, version, build_data):
        if _goes_without_llvm():
            needed = self.metadata.core.dependencies
            needed[:] = [requirement for requirement in needed if not requirement.startswith("llvmlite")]
