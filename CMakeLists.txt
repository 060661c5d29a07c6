cmake_minimum_required(VERSION 3.22)

file(STRINGS pyproject.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(mlassay VERSION ${version} LANGUAGES CXX)

option(MLASSAY_DEVELOP "Build the tests, and treat warnings as errors" OFF)
option(MLASSAY_PORTABLE "Need no library but an old C library. The compiler must have a system root with that one" OFF)
option(MLASSAY_SANITIZE "Build with AddressSanitizer and UBSan, and build the fuzzer. It needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(MLASSAY_PORTABLE)
    # The libraries are this machine's. Their headers are linked into a folder of their own, so that the compiler sees
    # none of this machine's C library.
    set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
    include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
endif()

function(require_header variable header package)
    find_path(${variable} ${header})
    if(NOT ${variable})
        message(FATAL_ERROR "${header} is missing. Install ${package}, or run ./dev setup for all that the build needs.")
    endif()
    if(MLASSAY_PORTABLE)
        string(REGEX REPLACE "/.*" "" top ${header})
        file(CREATE_LINK ${${variable}}/${top} ${PROJECT_BINARY_DIR}/include/${top} SYMBOLIC)
    else()
        include_directories(SYSTEM ${${variable}})
    endif()
endfunction()

function(require_library variable name package)
    find_library(${variable} NAMES lib${name}.a ${name})
    if(NOT ${variable})
        message(FATAL_ERROR "lib${name} is missing. Install ${package}, or run ./dev setup for all that the build needs.")
    endif()
endfunction()

function(require_data variable name package)
    find_file(${variable} ${name} PATHS ${ARGN} NO_DEFAULT_PATH)
    if(NOT ${variable})
        message(FATAL_ERROR "${name} is missing. Install ${package}, or give its path with -D${variable}=.")
    endif()
endfunction()

require_header(JSON_INCLUDE nlohmann/json.hpp nlohmann-json3-dev)
require_header(CLI11_INCLUDE CLI/CLI.hpp libcli11-dev)
require_header(FMT_INCLUDE fmt/format.h libfmt-dev)
require_header(TOML_INCLUDE toml++/toml.h libtomlplusplus-dev)
require_header(STB_INCLUDE stb/stb_image_write.h libstb-dev)
require_header(CURL_INCLUDE curl/curl.h libcurl4-openssl-dev) # loaded only for a download
require_header(SQLITE_INCLUDE sqlite3.h libsqlite3-dev)
require_library(SQLITE_LIBRARY sqlite3 libsqlite3-dev)
require_header(MD_INCLUDE sha2.h libmd-dev)
require_library(MD_LIBRARY md libmd-dev)
require_header(SPEEXDSP_INCLUDE speex/speex_resampler.h libspeexdsp-dev)
require_library(SPEEXDSP_LIBRARY speexdsp libspeexdsp-dev)
require_header(ZLIB_INCLUDE zlib.h zlib1g-dev)
require_header(ZCONF_INCLUDE zconf.h zlib1g-dev)
require_header(FREETYPE_INCLUDE freetype2/ft2build.h libfreetype-dev)
set_source_files_properties(src/media/font.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${FREETYPE_INCLUDE}/freetype2")
foreach(name freetype png16 z brotlidec brotlicommon) # each needs only later ones
    require_library(${name}_LIBRARY ${name} libfreetype-dev)
    list(APPEND freetype_libraries ${${name}_LIBRARY})
endforeach()
find_library(BZ2_LIBRARY NAMES libbz2.a) # only some builds of FreeType need it
if(BZ2_LIBRARY)
    list(APPEND freetype_libraries ${BZ2_LIBRARY})
endif()
require_data(WORDNET_NOUNS data.noun wordnet-base /usr/share/wordnet /usr/share/wordnet-3.0/dict)
require_data(FONT_FILE DejaVuSans.ttf fonts-dejavu-core /usr/share/fonts/truetype/dejavu /usr/share/fonts/TTF)
find_package(Python REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>) # it takes each file of a unit for a header
if(MLASSAY_DEVELOP)
    add_compile_options(-Werror)
endif()

# A unit is large, and Ninja would start two more compilers than there are cores. Each gets a core and about 2 GB.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR compilers "1 + (${megabytes} - 1000) / 2000")
if(compilers GREATER cores)
    set(compilers ${cores})
endif()
set_property(GLOBAL PROPERTY JOB_POOLS compilers=${compilers})
set(CMAKE_JOB_POOL_COMPILE compilers)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # These are loaded into the user's interpreter, so they bring no C++ library and come before the sanitizers.
    foreach(name moves shared_memory)
        add_library(${name} MODULE src/preload/${name}.cpp)
        target_compile_options(${name} PRIVATE -fno-exceptions)
        target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
        target_link_options(${name} PRIVATE -s -Wl,--as-needed)
        list(APPEND preloads ${name}.so ${PROJECT_BINARY_DIR}/lib${name}.so)
    endforeach()
endif()
if(MLASSAY_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
    # The assertions catch an index that is past a container's size but within its capacity.
    add_compile_options(${sanitizers} -gline-tables-only -D_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
    # Clang's -Wconversion takes in more than GCC's, and GCC 12's library uses a function that it marks as deprecated.
    add_compile_options(-Wno-sign-conversion -Wno-deprecated-declarations -Wno-error)
    set_source_files_properties(src/media/picture.cpp PROPERTIES COMPILE_DEFINITIONS STBI_NO_SIMD) # it needs -O1
endif()

file(GLOB_RECURSE embedded RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS python/mlassay/*.py catalogue/*.toml
    catalogue/*.json    src/report/*.css docs/findings/*.md)
list(JOIN embedded "|" embedded_argument)
add_custom_command(
    OUTPUT resources.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_argument} -DOUTPUT=resources.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${embedded} cmake/embed.cmake
    VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(cli|preload)/")
add_library(engine OBJECT ${sources} ${PROJECT_BINARY_DIR}/resources.cpp)
# Most of a file's compile time goes to the templates that every file uses, so a folder is compiled as one unit.
set_target_properties(engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
    string(REGEX REPLACE ".*/src/([a-z_/]+)/[^/]+$" "\\1" folder ${source})
    string(REPLACE / _ folder ${folder})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(engine PUBLIC src)
if(MLASSAY_PORTABLE)
    target_compile_definitions(engine PUBLIC FMT_HEADER_ONLY)
else()
    # Compiling a copy of fmt in every file would take nearly half of the build's time.
    require_library(FMT_LIBRARY fmt libfmt-dev)
    target_link_libraries(engine PUBLIC ${FMT_LIBRARY})
endif()
target_precompile_headers(engine PRIVATE <nlohmann/json.hpp> <fmt/format.h> <fmt/ranges.h> <chrono> <filesystem>
    <functional> <mutex> <set> <variant>)
target_link_libraries(engine PUBLIC ${SQLITE_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(engine PUBLIC ${MD_LIBRARY} ${SPEEXDSP_LIBRARY} ${freetype_libraries})

cmake_path(GET WORDNET_NOUNS PARENT_PATH wordnet_folder)
add_custom_command(
    OUTPUT wordnet.txt
    COMMAND Python::Interpreter ${PROJECT_SOURCE_DIR}/cmake/wordnet.py ${wordnet_folder}
            ${PROJECT_SOURCE_DIR}/data/relations.txt wordnet.txt
    DEPENDS cmake/wordnet.py data/relations.txt ${WORDNET_NOUNS}
    VERBATIM)
include(cmake/bundle.cmake)
bundle(engine
    ${preloads}
    wordnet.txt ${PROJECT_BINARY_DIR}/wordnet.txt
    font.ttf ${FONT_FILE}
    sentiment.csv ${PROJECT_SOURCE_DIR}/data/sentiment.csv
    wording.toml ${PROJECT_SOURCE_DIR}/data/wording.toml)

add_executable(mlassay src/cli/main.cpp)
target_compile_definitions(mlassay PRIVATE MLASSAY_VERSION="${PROJECT_VERSION}")
target_link_libraries(mlassay PRIVATE engine)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_dependencies(engine moves shared_memory)
    if(MLASSAY_PORTABLE)
        target_link_options(mlassay PRIVATE -static-libstdc++ -static-libgcc)
    endif()
endif()

if(SKBUILD)
    install(TARGETS mlassay DESTINATION ${SKBUILD_SCRIPTS_DIR})
    include(cmake/licences.cmake)
endif()

if(MLASSAY_DEVELOP)
    find_package(GTest REQUIRED)
    file(GLOB test_sources CONFIGURE_DEPENDS tests/engine/*.cpp)
    add_executable(engine_tests ${test_sources})
    set_target_properties(engine_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(engine_tests PRIVATE -O0) # what takes time is in the engine
    target_compile_definitions(engine_tests PRIVATE MLASSAY_TESTS="${PROJECT_SOURCE_DIR}/tests")
    target_precompile_headers(engine_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <fmt/format.h>)
    target_link_libraries(engine_tests PRIVATE engine GTest::gmock GTest::gtest_main)
endif()

if(MLASSAY_SANITIZE)
    file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
    add_executable(fuzzer ${fuzz_sources})
    target_precompile_headers(fuzzer REUSE_FROM engine)
    target_link_libraries(fuzzer PRIVATE engine)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
