cmake_minimum_required(VERSION 3.22)

file(STRINGS pyproject.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(mlassay VERSION ${version} LANGUAGES CXX)

option(MLASSAY_DEVELOP "Build the tests, and treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Everything is header-only or linked statically, so the executable needs nothing but the C library.
function(require_header variable header package)
    find_path(${variable} ${header})
    if(NOT ${variable})
        message(FATAL_ERROR "${header} is missing. Install ${package}, or run ./dev setup for all that the build needs.")
    endif()
    include_directories(SYSTEM ${${variable}})
endfunction()

function(require_library variable name package)
    find_library(${variable} NAMES lib${name}.a ${name})
    if(NOT ${variable})
        message(FATAL_ERROR "lib${name} is missing. Install ${package}, or run ./dev setup for all that the build needs.")
    endif()
endfunction()

require_header(JSON_INCLUDE nlohmann/json.hpp nlohmann-json3-dev)
require_header(CLI11_INCLUDE CLI/CLI.hpp libcli11-dev)
require_header(FMT_INCLUDE fmt/format.h libfmt-dev)
require_header(TOML_INCLUDE toml++/toml.h libtomlplusplus-dev)
require_header(STB_INCLUDE stb/stb_image_write.h libstb-dev)
require_header(CURL_INCLUDE curl/curl.h libcurl4-openssl-dev) # loaded only for a download
require_library(SQLITE_LIBRARY sqlite3 libsqlite3-dev)
find_package(Threads REQUIRED)

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers)
if(MLASSAY_DEVELOP)
    add_compile_options(-Werror)
endif()

file(GLOB_RECURSE embedded RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS python/mlassay/*.py catalogue/*.toml)
list(JOIN embedded "|" embedded_argument)
add_custom_command(
    OUTPUT resources.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_argument} -DOUTPUT=resources.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${embedded} cmake/embed.cmake
    VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cli/")
add_library(engine STATIC ${sources} ${PROJECT_BINARY_DIR}/resources.cpp)
target_include_directories(engine PUBLIC src)
target_compile_definitions(engine PUBLIC FMT_HEADER_ONLY)
target_precompile_headers(engine PRIVATE <nlohmann/json.hpp> <fmt/format.h> <fmt/ranges.h> <set> <variant>)
target_link_libraries(engine PUBLIC ${SQLITE_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})

add_executable(mlassay src/cli/main.cpp)
target_compile_definitions(mlassay PRIVATE MLASSAY_VERSION="${PROJECT_VERSION}")
target_link_libraries(mlassay PRIVATE engine)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    require_library(SECCOMP_LIBRARY seccomp libseccomp-dev)
    target_link_libraries(engine PUBLIC ${SECCOMP_LIBRARY})
    target_link_options(mlassay PRIVATE -static-libstdc++ -static-libgcc)
endif()

if(SKBUILD)
    install(TARGETS mlassay DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()

if(MLASSAY_DEVELOP)
    find_package(GTest REQUIRED)
    file(GLOB test_sources CONFIGURE_DEPENDS tests/engine/*.cpp)
    add_executable(engine_tests ${test_sources})
    target_precompile_headers(engine_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <fmt/format.h>)
    target_link_libraries(engine_tests PRIVATE engine GTest::gmock GTest::gtest_main)
endif()
