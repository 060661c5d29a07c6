#include "media/media_list.h"

#include "base/error.h"
#include "targets.h"

namespace mlassay::fuzz {

void media_list(std::string_view bytes) {
    try {
        int last_line = 0;
        for (const ListedInput& input : read_media_list(bytes)) {
            require(input.line > std::exchange(last_line, input.line), "rows come in the order of their lines");
            const bool is_whole = !input.label.empty() && !(input.text + input.file).empty();
            require(is_whole || !input.problem.empty(), "a row is whole, or has a problem");
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a clear refusal
    }
}

}  // namespace mlassay::fuzz
