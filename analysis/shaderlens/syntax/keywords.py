"""The words of LLVM IR, from version 3.7 to today."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


INTEGER_OPERATORS = _words("add sub mul udiv sdiv urem srem shl lshr ashr and or xor")
FLOAT_OPERATORS = _words("fadd fsub fmul fdiv frem")
BINARY_OPERATORS = INTEGER_OPERATORS | FLOAT_OPERATORS
CASTS = _words(
    "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast "
    "addrspacecast"
)
TERMINATORS = _words(
    "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable"
)
OPCODES = (
    BINARY_OPERATORS
    | CASTS
    | TERMINATORS
    | _words(
        "fneg freeze icmp fcmp select phi call alloca load store fence cmpxchg atomicrmw getelementptr "
        "extractelement insertelement shufflevector extractvalue insertvalue va_arg landingpad catchpad "
        "cleanuppad"
    )
)
TAIL_MARKERS = _words("tail musttail notail")
TOP_LEVEL_WORDS = _words(
    "define declare attributes target source_filename module deplibs uselistorder uselistorder_bb"
)
STATEMENT_WORDS = OPCODES | TAIL_MARKERS | TOP_LEVEL_WORDS

FAST_MATH_FLAGS = _words("fast nnan ninf nsz arcp contract afn reassoc")
INSTRUCTION_FLAGS = FAST_MATH_FLAGS | _words(
    "nuw nsw exact disjoint nneg samesign inbounds nusw volatile atomic weak inalloca swifterror elementwise"
)
INTEGER_PREDICATES = _words("eq ne ugt uge ult ule sgt sge slt sle")
FLOAT_PREDICATES = _words("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
ORDERINGS = _words("unordered monotonic acquire release acq_rel seq_cst")

CONSTANT_EXPRESSIONS = (
    BINARY_OPERATORS
    | CASTS
    | _words(
        "getelementptr icmp fcmp select fneg extractelement insertelement shufflevector extractvalue "
        "insertvalue ptrauth"
    )
)
VALUE_WORDS = CONSTANT_EXPRESSIONS | _words(
    "true false null none undef poison zeroinitializer splat asm blockaddress dso_local_equivalent no_cfi"
)

FUNCTION_ATTRIBUTES = _words(
    "alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent coro_elide_safe "
    "coro_only_destroy_when_complete denormal_fpenv disable_sanitizer_instrumentation fn_ret_thunk_extern "
    "hot hybrid_patchable inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory "
    "minsize mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource "
    "noduplicate nofree noimplicitfloat noinline nomerge nonlazybind nooutline noprofile norecurse "
    "noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid "
    "optdebug optforfuzzing optnone optsize preallocated presplitcoroutine readnone readonly "
    "returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory "
    "sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking "
    "sanitize_thread sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening "
    "ssp sspreq sspstrong strictfp uwtable vscale_range willreturn writeonly"
)
TYPED_ATTRIBUTES = _words("byval byref sret elementtype inalloca preallocated")
GLOBAL_STARTS = _words(
    "private internal weak weak_odr linkonce linkonce_odr appending common extern_weak external default "
    "hidden protected dllimport dllexport thread_local addrspace constant global"
)
"""What a global without a name starts with."""
LOCAL_LINKAGES = _words("internal private")
