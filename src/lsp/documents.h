#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "base/files.h"
#include "base/json.h"
#include "lsp/line_map.h"

namespace mlassay::lsp {

/// A place in the version of a file that mlassay read.
struct Anchor {
    fs::path file;
    TextPtr text;
    std::size_t line = 0;
    /// In code points. Without them, the range starts and ends with the line's code.
    std::optional<std::size_t> column;
    std::optional<std::size_t> end_column;
};

/// The text of every file as the user sees it: the editor's while it is open, and else the disk's.
class Documents {
public:
    void set_encoding(Encoding encoding) { encoding_ = encoding; }

    // These take the parameters of the notifications, and pass over what is no file.
    void open(const Json& params);
    void change(const Json& params);
    void close(const fs::path& file) { open_.erase(file); }

    /// A file that is gone or too large is empty.
    TextPtr saved(const fs::path& file);
    TextPtr current(const fs::path& file);
    /// For a change that the file's size and time may not show.
    void reread(const fs::path& file) { saved_.erase(file); }

    /// As the editor spells it.
    [[nodiscard]] std::string uri(const fs::path& file) const;
    /// Null unless it is open.
    [[nodiscard]] Json version(const fs::path& file) const;

    /// Where that place is now. Nothing once its line has changed.
    std::optional<Range> locate(const Anchor& anchor);
    /// Whether the file now differs from the anchor's version by more than its line ends.
    bool has_changed(const Anchor& anchor);

private:
    struct Open {
        std::string uri;
        Json version;
        TextPtr text;
    };
    struct Saved {
        fs::file_time_type time;
        std::uintmax_t size = 0;
        TextPtr text;
    };

    const LineMap& map_to_current(const Anchor& anchor);

    Encoding encoding_ = Encoding::utf16;
    std::map<fs::path, Open> open_;
    std::map<fs::path, Saved> saved_;
    std::map<std::pair<TextPtr, TextPtr>, LineMap> recent_maps_;
};

Json as_json(const Range& range);
/// These throw for what is no position.
Position position_from(const Json& json);
Range range_from(const Json& json);

/// The file of a message's `textDocument`, unless that is no file.
std::optional<fs::path> file_of(const Json& params);

}  // namespace mlassay::lsp
