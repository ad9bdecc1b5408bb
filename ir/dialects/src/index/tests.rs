use crate::testing::{Function, round_trip};

const F: Function = Function { arguments: "%x: index, %y: index" };

fn on_constants(op: &str, a: i64, b: i64) -> String {
    format!("%a = index.constant {a}\n%b = index.constant {b}\n%r = index.{op} %a, %b\n-> index")
}

#[test]
fn prints_constants_comparisons_and_casts() {
    round_trip(
        "%idx-3 = index.constant -3
         %true = index.bool.constant true
         %0 = index.cmp ult(%idx-3, %idx-3)
         %1 = index.casts %idx-3 : index to i8",
    );
    F.rejects(&[("%0 = index.castu %x : index to index", "are cast incompatible")]);
}

#[test]
fn folds_what_is_the_same_at_both_widths() {
    for (op, a, b, result) in [("floordivs", 7, -2, -4), ("ceildivs", -7, -2, 4), ("add", 1 << 32, 1, (1i64 << 32) + 1)]
    {
        F.canonicalizes(&[(&on_constants(op, a, b), &format!("%r = index.constant {result}"))]);
    }
    F.keeps(&[&on_constants("divu", 1 << 32, 2), &on_constants("shl", 1, 32), &on_constants("rems", 1, 0)]);
}

#[test]
fn compares_bounds_and_differences() {
    F.canonicalizes(&[
        (
            "%a = index.constant 5\n%m = index.maxs %x, %a\n%r = index.cmp sge(%m, %a)\n-> i1",
            "%r = index.bool.constant true",
        ),
        ("%a = index.constant 0\n%d = index.sub %x, %y\n%r = index.cmp eq(%d, %a)\n-> i1", "%r = index.cmp eq(%x, %y)"),
    ]);
    F.keeps(&[
        "%a = index.constant 5\n%m = index.maxs %x, %a\n%r = index.cmp sgt(%m, %a)\n-> i1",
        "%a = index.constant 0\n%d = index.sub %x, %y\n%r = index.cmp ugt(%d, %a)\n-> i1",
    ]);
}
