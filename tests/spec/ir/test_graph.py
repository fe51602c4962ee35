from sliceproof_spec import ir


def test_a_symbol_is_found_after_edits():
    module = ir.parse("func.func private @a()\nfunc.func private @b()")
    first, second = module.op.body.ops
    assert module.symbol_in(module.op, "a") is first
    ir.set_attribute(first, "sym_name", '"c"')
    assert [module.symbol_in(module.op, name) for name in "abc"] == [None, second, first]
    ir.erase(second)
    assert module.symbol_in(module.op, "b") is None


def test_a_function_is_found_in_a_clone():
    module = ir.parse("func.func @f() { return }\nmodule @m { func.func private @g()\nfunc.func @f() { return } }")
    for path, function in module.functions.items():
        copy = module.clone_of(function)
        assert copy.module is not module and copy.module.functions[path] is copy
