# Reads a preprocessed zoetrope.h, and writes a C program that prints its binary interface: the size
# of each struct, the offset and size of each field, and the value of each enumerator.
{ text = text " " $0 }

function print_fields(type, body,    declarations, names, i, j, name) {
    gsub(/\)\([^)]*\)|\[[0-9]+\]/, "", body) # parameter lists and array sizes
    for (i = split(body, declarations, ";") - 1; i > 0; i--)
        for (j = split(declarations[i], names, ","); j > 0; j--) {
            name = names[j]
            sub(/.*[^a-z_0-9]/, "", name)
            print "FIELD(" type ", " name ");"
        }
}

END {
    print "#include <stdio.h>\n#include <zoetrope.h>"
    print "#define FIELD(t, f) printf(\"field \" #t \" \" #f \" %zu %zu\\n\", offsetof(t, f), sizeof((t *)0)->f)"
    print "int main(void) {"
    for (rest = text; match(rest, /struct zoe_[a-z_]+ [{][^}]*[}]/); rest = after) {
        after = substr(rest, RSTART + RLENGTH)
        split(substr(rest, RSTART + 7, RLENGTH - 8), parts, / [{]/)
        print "printf(\"struct " parts[1] " %zu\\n\", sizeof(" parts[1] "));"
        print_fields(parts[1], parts[2])
    }
    for (rest = text; match(rest, /ZOE_[A-Z_0-9]+ =/); rest = substr(rest, RSTART + RLENGTH)) {
        name = substr(rest, RSTART, RLENGTH - 2)
        print "printf(\"enumerator " name " %d\\n\", " name ");"
    }
    print "}"
}
