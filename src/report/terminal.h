#pragma once

#include <string>
#include <string_view>

namespace mlassay {

/// Whether the descriptor is a terminal that can redraw a line.
bool is_terminal(int descriptor);

/// Colours text, or leaves it plain.
class Palette {
public:
    Palette() = default;

    /// Colour is for terminals, unless `NO_COLOR` is set.
    static Palette for_descriptor(int descriptor);

    [[nodiscard]] std::string red(std::string_view text) const { return paint("1;31", text); }
    [[nodiscard]] std::string yellow(std::string_view text) const { return paint("1;33", text); }
    [[nodiscard]] std::string green(std::string_view text) const { return paint("1;32", text); }
    [[nodiscard]] std::string blue(std::string_view text) const { return paint("1;34", text); }
    [[nodiscard]] std::string bold(std::string_view text) const { return paint("1", text); }

private:
    [[nodiscard]] std::string paint(std::string_view code, std::string_view text) const;

    bool has_colour_ = false;
};

}  // namespace mlassay
