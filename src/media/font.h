#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace mlassay {

/// A typeface, for one thread.
class Font {
public:
    /// Takes a pixel's place, and the share of it that is covered.
    using Ink = std::function<void(int x, int y, double share)>;

    /// DejaVu Sans, which the executable carries.
    static Font built_in();
    /// Nothing where the file is no scalable font.
    static std::optional<Font> open(const fs::path& file);

    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool can_write(std::u32string_view text) const;

    /// Writes one line from the origin, which is on its baseline, and gives its width. `ink` may be empty.
    int write(std::u32string_view line, int size, const Ink& ink) const;

private:
    struct Face;
    explicit Font(std::shared_ptr<Face> face) : face_(std::move(face)) {}

    std::shared_ptr<Face> face_;
};

/// The font files of the machine and of the user.
std::vector<fs::path> installed_fonts();

}  // namespace mlassay
