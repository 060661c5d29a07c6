#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/source_lines.h"
#include "model/edit.h"

namespace mlassay {

// Source comes from the disk through `load_python` alone, and goes back through `Source::write`. To all other code, a
// notebook is the Python that its cells make.

class Notebook;

struct LoadedPython {
    std::string bytes;
    bool is_too_large = false;
    std::string error;  // why it can't be read
    std::shared_ptr<const Notebook> notebook;
};

/// For the scan, whose parser takes bytes. All others use `Source::read`.
LoadedPython load_python(const fs::path& file, std::uintmax_t largest = UINTMAX_MAX);

/// A Python file as lines, counted from 1 as Python counts them. Edits leave every other byte as it is.
class Source {
public:
    /// A file that can't be read has no lines.
    static Source read(const fs::path& file);
    explicit Source(std::string_view bytes);

    [[nodiscard]] bool is_readable() const { return is_readable_; }
    /// Null unless it is one.
    [[nodiscard]] const Notebook* notebook() const { return notebook_.get(); }
    [[nodiscard]] std::string bytes() const;
    /// These two have the file's own encoding, and no byte-order mark. In the text, every line ends in `\n`.
    [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }
    [[nodiscard]] std::string text() const;
    /// In UTF-8. Empty where there is no such line.
    [[nodiscard]] std::string line(int number) const;
    /// How many lines must stay first: a shebang, and all up to a coding line.
    [[nodiscard]] int header_lines() const;

    /// False where the file is not in UTF-8, and the edit has characters beyond ASCII that are new to it.
    [[nodiscard]] bool can_spell(const Edit& edit) const { return spelled(edit).has_value(); }
    /// These two take edits in the order of their lines, and throw `Error` for a line that the file lacks.
    [[nodiscard]] Source edited(const std::vector<Edit>& edits) const;
    /// A unified diff with one line of context. Lines keep their own ends, so it applies to the file as it is.
    [[nodiscard]] std::string diff(const std::vector<Edit>& edits) const;
    /// A whole new text whose lines end in `\n`, with this file's byte-order mark and line ends.
    [[nodiscard]] Source rewritten(const std::string& text) const;

    /// As `replace_file` does. Throws `Error`.
    void write(const fs::path& file) const;

private:
    /// A line of a diff, with its mark: ' ', '-' or '+'.
    struct MarkedLine {
        char mark;
        SourceLine line;
    };

    [[nodiscard]] std::optional<std::string> spelled(const Edit& edit) const;
    [[nodiscard]] std::vector<MarkedLine> marked_lines(const std::vector<Edit>& edits) const;
    [[nodiscard]] std::string usual_end() const;

    bool is_readable_ = true;
    std::shared_ptr<const Notebook> notebook_;
    std::string byte_order_mark_;  // or empty
    std::vector<std::string> lines_;
    std::vector<std::string> ends_;  // of each line
};

}  // namespace mlassay
