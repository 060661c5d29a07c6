// libFuzzer's entry. MLASSAY_FUZZ names the target, so that one executable serves them all.

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

#include "targets.h"
#include "worker/scratch.h"

namespace mlassay::fuzz {
namespace {

using Target = void (*)(std::string_view);

// Two faults on purpose, by which `./dev` sees that each sanitizer is there and stops the process.
void read_past_the_end(std::string_view bytes) { std::putchar(*(bytes.data() + bytes.size())); }
void overflow(std::string_view bytes) { std::printf("%d", INT_MAX + static_cast<int>(bytes.size())); }

Target chosen_target() {
    const std::map<std::string, Target> targets{{"worker_protocol", worker_protocol},
                                                {"axis_string", axis_string},
                                                {"catalogue", catalogue},
                                                {"recordings", recordings},
                                                {"media_list", media_list},
                                                {"lsp_framing", lsp_framing},
                                                {"heap-buffer-overflow", read_past_the_end},
                                                {"signed-integer-overflow", overflow}};
    const auto found = targets.find(environment_variable("MLASSAY_FUZZ"));
    require(found != targets.end(), "MLASSAY_FUZZ names a folder of tests/fuzz/seeds");
    return found->second;
}

}  // namespace

void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "it does not hold that %s\n", promise);
    std::abort();
}

fs::path as_file(std::string_view bytes) {
    static const Scratch scratch;
    fs::path file = scratch.path() / "fuzzed" / "input";
    write_file(file, bytes);
    return file;
}

}  // namespace mlassay::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const auto target = mlassay::fuzz::chosen_target();
    target({bytes, size});
    return 0;
}
