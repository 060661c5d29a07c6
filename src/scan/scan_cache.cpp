#include "scan/scan_cache.h"

#include <unistd.h>

#include "base/error.h"

namespace mlassay {
namespace {

// After a heading of one line come the body's digest and the body. A number is written in sevens of bits, the lowest
// first, and a text after its length.
constexpr int kFormat = 1;
constexpr unsigned kBits = 7;
constexpr unsigned kMore = 1U << kBits;

void put(std::string& bytes, std::uint64_t number) {
    for (; number >= kMore; number >>= kBits) bytes += static_cast<char>(number | kMore);
    bytes += static_cast<char>(number);
}

void put(std::string& bytes, std::string_view text) {
    put(bytes, text.size());
    bytes += text;
}

/// Throws `Error` where the bytes end too soon.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += kBits) {
            const auto byte = static_cast<unsigned char>(take(1)[0]);
            value |= std::uint64_t{byte % kMore} << shift;
            if (byte < kMore) break;
        }
        return value;
    }

    std::string text() { return std::string(take(number())); }

private:
    std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw Error("it is cut off");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::string_view rest_;
};

void put(std::string& bytes, const std::vector<Counted>& all) {
    put(bytes, all.size());
    for (const Counted& one : all) {
        for (const std::string* text : {&one.name, &one.place.file, &one.target, &one.library}) put(bytes, *text);
        put(bytes, static_cast<std::uint64_t>(one.place.line));
        put(bytes, one.is_excluded ? 1U : 0U);
        put(bytes, one.is_presumed ? 1U : 0U);
    }
}

std::vector<Counted> read_counted(Reader& reader) {
    std::vector<Counted> all;
    for (std::uint64_t count = reader.number(); count > 0; --count) {
        Counted& one = all.emplace_back();
        for (std::string* text : {&one.name, &one.place.file, &one.target, &one.library}) *text = reader.text();
        one.place.line = static_cast<int>(reader.number());
        one.is_excluded = reader.number() != 0;
        one.is_presumed = reader.number() != 0;
    }
    return all;
}

std::string body_of(const Survey& survey, const ScanAnswer& answer) {
    std::string body;
    put(body, survey.size());
    for (const auto& [path, seen] : survey) put(body, path), put(body, seen);
    put(body, answer.notes.size());
    for (const std::string& note : answer.notes) put(body, note);
    put(body, answer.targets.size());
    for (const TargetResult& target : answer.targets) {
        // Its name starts with its file.
        put(body, target.name);
        put(body, target.place.file.size());
        put(body, static_cast<std::uint64_t>(target.place.line));
        put(body, static_cast<std::uint64_t>(target.status));
        put(body, target.reason);
        put(body, target.branches.total);
        put(body, target.was_expected ? 1U : 0U);
        put(body, target.is_required ? 1U : 0U);
        put(body, target.named_as);
    }
    put(body, answer.census.models);
    put(body, answer.census.calls);
    return body;
}

ScanAnswer read_answer(Reader& reader) {
    ScanAnswer answer;
    for (std::uint64_t count = reader.number(); count > 0; --count) answer.notes.push_back(reader.text());
    std::uint64_t count = reader.number();
    answer.targets.reserve(std::min(count, reader.rest().size()));
    for (; count > 0; --count) {
        TargetResult& target = answer.targets.emplace_back();
        target.name = reader.text();
        target.place.file = target.name.substr(0, reader.number());
        target.place.line = static_cast<int>(reader.number());
        target.status = static_cast<Status>(reader.number());
        target.reason = reader.text();
        target.branches.total = reader.number();
        target.was_expected = reader.number() != 0;
        target.is_required = reader.number() != 0;
        target.named_as = reader.text();
    }
    answer.census.models = read_counted(reader);
    answer.census.calls = read_counted(reader);
    return answer;
}

}  // namespace

ScanCache::ScanCache(const ProjectFiles& project, const std::string& name, std::string_view question)
    : project_(project),
      file_(project.root() / ".mlassay" / name),
      heading_(fmt::format("mlassay scan cache, format {}, question {:016x}\n", kFormat, digest(question))) {}

std::optional<ScanAnswer> ScanCache::load() const {
    const std::string bytes = is_file(file_) ? read_file(file_).value_or("") : "";
    if (!bytes.starts_with(heading_)) return std::nullopt;
    try {
        Reader reader(std::string_view(bytes).substr(heading_.size()));
        if (const std::uint64_t whole = reader.number(); whole != digest(reader.rest())) return std::nullopt;
        Survey survey;
        for (std::uint64_t count = reader.number(); count > 0; --count) {
            std::string path = reader.text();
            survey.emplace_hint(survey.end(), std::move(path), reader.number());
        }
        return project_.matches(survey) ? std::optional(read_answer(reader)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void ScanCache::save(const ScanAnswer& answer) const {
    const std::optional<Survey> survey = project_.survey();
    // A small project is scanned in a blink, which is not worth a new folder in it.
    constexpr std::size_t kWorthAFolder = 100;
    if (!survey || (survey->size() < kWorthAFolder && !is_folder(file_.parent_path()))) return;
    const std::string body = body_of(*survey, answer);
    std::string start = heading_;
    put(start, digest(body));
    const fs::path ignore = file_.parent_path() / ".gitignore";
    const fs::path fresh = fmt::format("{}.{}", file_.string(), getpid());
    std::error_code unsaved;
    try {
        if (read_file(ignore).value_or("").empty()) write_file(ignore, "*\n");
        write_file(fresh, start + body);
        fs::rename(fresh, file_, unsaved);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a read-only project is scanned all the same
    }
    fs::remove(fresh, unsaved);
}

}  // namespace mlassay
