"""Read, query, edit and print MLIR. The only importer of MLIR's bindings; it knows no semantics."""

from .affine import AffineBinary, AffineExpr, AffineInput, AffineMap, IntegerSet, inputs_of
from .attributes import UnknownWeights, complex_array, complex_dtype, float_array, parts_of
from .branches import BRANCHES, Edge, FlowGraph, defined_in, edges, escaping, return_of
from .casts import UNREALIZED_CAST, is_only_undone, restored_by
from .combiners import atomic_kind, reduction_kinds
from .definitions import ANALYSIS_MARKERS, Definitions, spelled_attributes
from .dimensions import InEveryDimension, InSomeDimension
from .dma import Dma, Position, require_started
from .editing import (
    add_block,
    append_argument,
    array_text,
    attribute_texts_apart,
    build,
    build_slice_op,
    copy_attribute,
    copy_regions,
    erase,
    erase_argument,
    is_attribute,
    move_after,
    move_before,
    move_to_end,
    parse_type,
    pop_argument_attribute,
    remove_attribute,
    replace_all_uses,
    set_attribute,
    set_function_type,
    set_operand,
    set_type,
)
from .errors import InputError, LocatedError, Location, Unsupported
from .graph import Block, Module, Op, Use, Value
from .identity import definition, depths, distinct_numbers, has_distinct_attributes
from .our_attributes import ANY_RANK, DEFINES, IN_SOME_DIMENSION, PREFIX, PROMISES, SINGLE
from .outline import functions_in_text
from .parsing import InvalidIR, OldSyntax, is_verified, parse, parse_output, text_for_passes, verify
from .plugged import Plugged
from .pointers import is_only_compared
from .properties import property_names
from .queries import (
    PARALLEL_LOOPS,
    TERMINATORS,
    ancestor_in,
    ancestors,
    captures,
    divides_by_input,
    divides_integers,
    in_scope,
    is_effect_free,
    is_pure,
    lookup_outward,
    lookup_symbol,
    precedes,
)
from .resources import has_elided, unknown_weights
from .retyping import (
    ends_of_base,
    is_only_indexed,
    is_partitioned,
    layout_map,
    require_plain_type_cast,
    under_type_cast,
    viewed_element,
)
from .scalable import depends_on_vscale, scales_alike, uses_vscale
from .scanning import COMMENT, STRING, code_of
from .sharing import may_lead_to_update, reads_only_own_slices, reads_shared_outputs, sole_origin
from .source import Source, decode_text, read_bytes
from .symbols import (
    Access,
    Global,
    accesses,
    callee,
    closure,
    is_private,
    is_unknown,
    reachable_ops,
    referenced,
    symbol_names,
    written_buffers,
)
from .tools import embedded_opt, skip_dialect_modules
from .top_level import TOP_LEVEL
from .types import (
    DYNAMIC,
    I1,
    INDEX,
    Layout,
    ScalarType,
    ShapedType,
    Type,
    element_type,
    is_memref,
    is_scalable,
    is_sparse,
    is_tensor,
    is_unranked,
)
from .vectors import Masking, Transfer, VectorNest, combining_kind, vector_position
from .versions import may_be_of_another_version, without_transform_scripts
from .views import (
    Extent,
    For,
    Forall,
    Packing,
    Slice,
    Structured,
    alignment,
    argument_attribute_texts,
    argument_attributes,
    bound_maps,
    constant_integer,
    expanded_shape,
    flags,
    function_type,
    is_disjoint,
    is_masking,
    is_noalias,
    is_writable_argument,
    mixed,
    padding,
    predicate,
)
from .winograd import WINOGRAD_OPS, Winograd
from .writing import Typed, dictionary_text, module_text, op_text, region_text
