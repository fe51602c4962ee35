"""Scalable vectors, at a vscale of 2."""

from tests.conformance.boundaries.table import UB, Boundary, M, _

V1, V2, F2 = "vector<[1]xi8>", "vector<[2]xi8>", "vector<2xi8>"
ABCD = [1, 2, 3, 4]

# fmt: off
CASES = [
    Boundary("vscale", "%i: index", "%s = vector.vscale %r = arith.muli %s, %i : index return %r : index", [(3, [6])], vscale=2),
    Boundary("scalable.extract", f"%v: {V2}", f"""%a = vector.scalable.extract %v[1] : {V1} from {V2} %b = vector.scalable.extract %v[2] : {F2} from {V2}
        %c = vector.scalable.extract %v[2] : {V1} from {V2} %d = vector.scalable.extract %v[3] : vector<3xi8> from {V2} return %a, %b, %c, %d : {V1}, {F2}, {V1}, vector<3xi8>""", [(ABCD, [[3, 4], [3, 4], [_, _], [_, _, _]])], vscale=2),
    Boundary("scalable.insert", f"%v: {V2}, %p: {V1}, %q: {F2}", f"""%a = vector.scalable.insert %p, %v[1] : {V1} into {V2} %b = vector.scalable.insert %q, %v[2] : {F2} into {V2}
        %c = vector.scalable.insert %q, %v[4] : {F2} into {V2} return %a, %b, %c : {V2}, {V2}, {V2}""", [(ABCD, [6, 7], [8, 9], [[1, 2, 6, 7], [1, 2, 8, 9], [_] * 4])], vscale=2),
    Boundary("scalable load", f"%m: {M}, %i: index", f"%r = vector.load %m[%i] : {M}, {V1} return %r : {V1}", [(ABCD, 2, [[3, 4], ABCD]), (ABCD, 3, UB)], vscale=2),
    Boundary("scalable shape_cast", "%v: vector<2x[1]xi8>", "%r = vector.shape_cast %v : vector<2x[1]xi8> to vector<[1]x1x2xi8> return %r : vector<[1]x1x2xi8>", [([[1, 2], [3, 4]], [[[[1, 2]], [[3, 4]]]])], vscale=2),
]
# fmt: on
