# Adds `bundled(name)` to a target, for pairs of a name and a file. The assembler takes in megabytes at once, where
# the string literals of embed.cmake would keep the compiler busy.
function(bundle target)
    if(APPLE)
        set(section "__TEXT,__const")
    else()
        set(section ".rodata")
    endif()
    set(index 0)
    while(ARGN)
        list(POP_FRONT ARGN name file)
        list(APPEND files "${file}")
        math(EXPR index "${index} + 1")
        set(start mlassay_bundled_${index})
        set(end mlassay_bundled_${index}_end)
        string(APPEND definitions "asm(R\"(.pushsection ${section}\n${start}: .incbin \"${file}\"\n${end}: .byte 0\n.popsection)\");
extern const char ${start}[] asm(\"${start}\"), ${end}[] asm(\"${end}\");\n")
        string(APPEND lookups "    if (name == \"${name}\") return {+${start}, +${end}};\n")
    endwhile()
    set(source ${PROJECT_BINARY_DIR}/bundled.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[#include "base/bundled.h"

#include <stdexcept>
#include <string>

#pragma GCC visibility push(hidden)
@definitions@#pragma GCC visibility pop

std::string_view mlassay::bundled(std::string_view name) {
@lookups@    throw std::logic_error(std::string(name) + " is not bundled");
}
]])
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${files}" SKIP_PRECOMPILE_HEADERS ON)
endfunction()
