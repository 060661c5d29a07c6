# Writes OUTPUT, a C++ file that holds each of FILES (separated by |, relative to ROOT). Run with `cmake -P`.
string(REPLACE "|" ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
    file(READ "${ROOT}/${file}" hex HEX)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "        {\"${file}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/resources.h\"

std::span<const mlassay::Resource> mlassay::resources() {
    static constexpr Resource kAll[] = {
${entries}    };
    return kAll;
}
")
