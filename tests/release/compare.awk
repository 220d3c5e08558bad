# Compares the output of two programs from layout.awk: the released one, and then today's.
function fail(message) {
    print message
    failed = 1
}

NR == FNR {
    if ($1 == "struct")
        released_size[$2] = $3
    else
        missing[$0] = 1
    next
}

$0 in missing {
    delete missing[$0]
    kept++
    next
}

# An old program leaves any bytes in a struct's padding, so a new field must not lie there.
$1 == "field" && $2 in released_size && $4 < released_size[$2] {
    fail($2 "." $3 " is new or has changed, and lies within the released struct")
}

END {
    for (line in missing)
        fail("gone or changed: " line)
    if (!kept)
        fail("no fields were found")
    exit failed
}
