%a = "x.a"() : () -> i1

// -----

"x.broken"(%a) : (i1) -> ()

// ----- the last

%a = "x.a"() : () -> i8
