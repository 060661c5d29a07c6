#include "report/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include "base/files.h"

namespace mlassay {

bool is_terminal(int descriptor) { return isatty(descriptor) == 1 && environment_variable("TERM") != "dumb"; }

Palette Palette::for_descriptor(int descriptor) {
    Palette palette;
    palette.has_colour_ = is_terminal(descriptor) && environment_variable("NO_COLOR").empty();
    return palette;
}

std::string Palette::paint(std::string_view code, std::string_view text) const {
    return has_colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

}  // namespace mlassay
