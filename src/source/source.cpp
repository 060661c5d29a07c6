#include "source/source.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <regex>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/replace_file.h"
#include "base/text.h"
#include "source/file_names.h"
#include "source/notebook.h"

namespace mlassay {
namespace {

// With its outputs. The limit on source is for its code alone.
constexpr std::uintmax_t kLargestNotebook = std::uintmax_t{1} << 30U;

struct CodingLine {
    int number = 0;
    std::string encoding = "utf8";
};

/// As PEP 263 has it.
CodingLine coding_line(const std::vector<std::string>& lines) {
    constexpr std::size_t kLongest = 500;  // the matcher recurses on each character
    static const std::regex pattern(R"(^[ \t\f]*#.*?coding[:=][ \t]*([-_.a-zA-Z0-9]+))");
    for (std::size_t at = 0; at < std::min<std::size_t>(lines.size(), 2); ++at) {
        const std::string text = lines[at].substr(0, kLongest);
        if (std::smatch found; std::regex_search(text, found, pattern))
            return {static_cast<int>(at) + 1, ascii_lower(replace_all(replace_all(found[1], "-", ""), "_", ""))};
        if (!trim(text).empty() && !trim(text).starts_with('#')) break;
    }
    return {};
}

/// Stretches that are all ASCII, or hold none of it.
std::vector<std::string_view> stretches_of(std::string_view text) {
    const auto is_ascii = [](char letter) { return static_cast<unsigned char>(letter) < 0x80; };
    std::vector<std::string_view> stretches;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        while (end < text.size() && is_ascii(text[end]) == is_ascii(text[start])) ++end;
        stretches.push_back(text.substr(start, end - start));
    }
    return stretches;
}

LoadedPython load_bytes(const fs::path& file, std::uintmax_t largest) {
    const auto failure = [] { return LoadedPython{.error = std::generic_category().message(errno)}; };
    const Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (!opened || fstat(opened.get(), &status) != 0) return failure();
    if (static_cast<std::uintmax_t>(status.st_size) > largest) return {.is_too_large = true};
    std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = ::read(opened.get(), bytes.data() + done, bytes.size() - done);
        if (count < 0) return failure();
        done += static_cast<std::size_t>(count);
        if (count == 0) bytes.resize(done);
    }
    return {std::move(bytes)};
}

}  // namespace

LoadedPython load_python(const fs::path& file, std::uintmax_t largest) {
    if (!is_notebook(file.native())) return load_bytes(file, largest);
    LoadedPython loaded = load_bytes(file, kLargestNotebook);
    if (loaded.is_too_large || !loaded.error.empty()) return loaded;
    try {
        loaded.notebook = std::make_shared<Notebook>(std::move(loaded.bytes));
    } catch (const Error& error) {
        return {.error = error.what()};
    }
    loaded.bytes = loaded.notebook->code();
    return loaded.bytes.size() > largest ? LoadedPython{.is_too_large = true} : loaded;
}

Source Source::read(const fs::path& file) {
    const LoadedPython loaded = load_python(file);
    Source source(loaded.bytes);
    source.is_readable_ = loaded.error.empty();
    source.notebook_ = loaded.notebook;
    return source;
}

Source::Source(std::string_view bytes) : byte_order_mark_(bytes.starts_with(kByteOrderMark) ? kByteOrderMark : "") {
    for (SourceLine& one : source_lines(bytes.substr(byte_order_mark_.size()))) {
        lines_.push_back(std::move(one.text));
        ends_.push_back(std::move(one.end));
    }
}

std::string Source::bytes() const {
    std::string all = byte_order_mark_;
    for (std::size_t i = 0; i < lines_.size(); ++i) all.append(lines_[i]).append(ends_[i]);
    return all;
}

std::string Source::text() const {
    std::string all;
    for (const std::string& one : lines_) all.append(one).push_back('\n');
    return all;
}

std::string Source::line(int number) const {
    const auto at = static_cast<std::size_t>(number) - 1;
    return at < lines_.size() ? encode_utf8(decode_utf8(lines_[at])) : "";
}

int Source::header_lines() const {
    return std::max(coding_line(lines_).number, !lines_.empty() && lines_[0].starts_with("#!") ? 1 : 0);
}

std::optional<std::string> Source::spelled(const Edit& edit) const {
    if (coding_line(lines_).encoding.starts_with("utf8")) return edit.text;
    // mlassay read such a file with `decode_utf8`, so each stretch goes back to the bytes that it came from.
    // Different bytes may read alike, so those of the replaced line are taken first, in their order.
    const std::string all = bytes();
    std::vector<std::string_view> known;
    if (const auto at = static_cast<std::size_t>(edit.place.line) - 1; edit.replaced && at < lines_.size())
        known = stretches_of(lines_[at]);
    const auto own_count = static_cast<std::ptrdiff_t>(known.size());
    std::ranges::copy(stretches_of(all), std::back_inserter(known));
    std::string result;
    for (const std::string_view stretch : stretches_of(edit.text)) {
        if (decode_utf8(stretch).size() == stretch.size()) {
            result += stretch;
            continue;
        }
        const auto same =
            std::ranges::find_if(known, [&](std::string_view one) { return encode_utf8(decode_utf8(one)) == stretch; });
        if (same == known.end()) return std::nullopt;
        result += *same;
        if (same - known.begin() < own_count) *same = {};
    }
    return result;
}

std::string Source::usual_end() const { return ends_.empty() || ends_[0].empty() ? "\n" : ends_[0]; }

std::vector<Source::MarkedLine> Source::marked_lines(const std::vector<Edit>& edits) const {
    std::vector<MarkedLine> marked;
    auto edit = edits.begin();
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        std::vector<SourceLine> fresh;
        bool is_replaced = false;
        for (; edit != edits.end() && std::cmp_equal(edit->place.line, i + 1) && !is_replaced; ++edit) {
            is_replaced = edit->replaced.has_value();
            fresh.push_back(
                {spelled(*edit).value_or(edit->text), is_replaced || !ends_[i].empty() ? ends_[i] : usual_end()});
        }
        SourceLine old{lines_[i], ends_[i]};
        if (i == 0 && !byte_order_mark_.empty()) {
            // The mark stays first, so the line that loses it to a new one is rewritten.
            if (!fresh.empty() && !std::exchange(is_replaced, true)) fresh.push_back(old);
            if (!fresh.empty()) fresh[0].text.insert(0, byte_order_mark_);
            old.text.insert(0, byte_order_mark_);
        }
        if (is_replaced) marked.push_back({'-', old});
        for (SourceLine& one : fresh) marked.push_back({'+', std::move(one)});
        if (!is_replaced) marked.push_back({' ', std::move(old)});
    }
    for (; edit != edits.end() && !edit->replaced && !marked.empty() &&
           std::cmp_equal(edit->place.line, lines_.size() + 1);
         ++edit) {
        // The last line gets the end that it lacks, and the new one takes its place in that.
        const auto [mark, last] = marked.back();
        if (last.end.empty() && mark == ' ') marked.back().mark = '-';
        if (last.end.empty() && mark == '+') marked.pop_back();
        if (last.end.empty()) marked.push_back({'+', {last.text, usual_end()}});
        marked.push_back({'+', {spelled(*edit).value_or(edit->text), last.end}});
    }
    if (edit != edits.end()) throw Error("it has no line {} to change", edit->place.line);
    return marked;
}

Source Source::edited(const std::vector<Edit>& edits) const {
    if (notebook_) {
        auto changed = std::make_shared<Notebook>(notebook_->edited(edits));
        Source source(changed->code());
        source.notebook_ = std::move(changed);
        return source;
    }
    std::string all = lines_.empty() ? byte_order_mark_ : "";
    for (const auto& [mark, one] : marked_lines(edits)) {
        if (mark != '-') all.append(one.text).append(one.end);
    }
    return Source(all);
}

std::string Source::diff(const std::vector<Edit>& edits) const {
    if (edits.empty()) return "";
    if (notebook_) return notebook_->diff(edits);
    const std::vector<MarkedLine> marked = marked_lines(edits);
    const auto is_changed = [&](std::size_t at) { return at < marked.size() && marked[at].mark != ' '; };
    const auto is_shown = [&](std::size_t at) { return is_changed(at - 1) || is_changed(at) || is_changed(at + 1); };
    std::string all = fmt::format("--- a/{0}\n+++ b/{0}\n", edits[0].place.file);
    int old_first = 1;
    int new_first = 1;
    for (std::size_t at = 0; at < marked.size();) {
        const bool is_hunk = is_shown(at);
        std::string body;
        int old_count = 0;
        int new_count = 0;
        for (; at < marked.size() && is_shown(at) == is_hunk; ++at) {
            const auto& [mark, one] = marked[at];
            old_count += mark == '+' ? 0 : 1;
            new_count += mark == '-' ? 0 : 1;
            body += mark + one.text + (one.end.empty() ? "\n\\ No newline at end of file\n" : one.end_in_diff());
        }
        if (is_hunk) all += fmt::format("@@ -{},{} +{},{} @@\n{}", old_first, old_count, new_first, new_count, body);
        old_first += old_count;
        new_first += new_count;
    }
    return all;
}

Source Source::rewritten(const std::string& text) const {
    return Source(byte_order_mark_ + replace_all(text, "\n", usual_end()));
}

void Source::write(const fs::path& file) const { replace_file(file, notebook_ ? notebook_->saved() : bytes()); }

}  // namespace mlassay
