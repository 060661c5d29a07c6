#include "worker/secrets.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.h"
#include "source/file_names.h"
#include "source/source.h"
#include "worker/dotenv.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace mlassay {
namespace {

// Anything shorter turns up in honest messages. A short password is still replaced by a decoy.
constexpr std::size_t kShortestHidden = 8;
// A message may hold only the start of a secret, and this much of it is no coincidence.
constexpr std::size_t kTellingStart = 16;

bool is_common_word(std::string_view text) {
    constexpr std::size_t kLongestWord = 10;
    return text.size() <= kLongestWord && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
}

}  // namespace

Secrets::Secrets(const Variables& environment, fs::path root) : root_(std::move(root)) {
    for (const auto& [name, value] : environment) {
        if (std::string disguised = take_in(name, value); disguised != value) decoys_[name] = std::move(disguised);
    }
    // These are not in the mirror, and a program can read them only by their full path.
    for (fs::path folder = root_; folder.has_filename();) {
        folder = folder.parent_path();
        for (const fs::directory_entry& entry : list_folder(folder)) {
            if (is_dotenv(entry.path().filename().native())) take_in_file(entry.path());
        }
    }
}

std::string Secrets::take_in(std::string_view name, std::string_view value) {
    std::string disguised(value);
    for (const SecretPart& part : secret_parts(name, value, root_)) {
        if (part.secrecy == Secrecy::replaced)
            disguised.replace(static_cast<std::size_t>(part.text.data() - value.data()), part.text.size(),
                              decoy_for(part));
        remember(name, part);
        if (const std::string document = encoded_document(part.text); !document.empty()) take_in(name, document);
    }
    if (disguised != value) originals_.emplace(name, Original{std::string(value)});
    return disguised;
}

void Secrets::remember(std::string_view name, const SecretPart& part) {
    const bool is_word = part.secrecy != Secrecy::held && is_common_word(part.text);
    if (part.text.size() < kShortestHidden || is_word || part.text == decoy_for(part)) return;
    // Each part has a mark of its own, so that it can be restored.
    std::string mark = part.secrecy == Secrecy::replaced ? decoy_for(part) : fmt::format("${{{}}}", name);
    const auto is_taken = [&](const Secret& one) { return one.mark == mark && one.text != part.text; };
    for (int number = 2; part.secrecy != Secrecy::replaced && std::ranges::any_of(secrets_, is_taken); ++number)
        mark = fmt::format("${{{}:{}}}", name, number);
    // Names of models and buckets often start alike.
    const bool may_be_name = part.secrecy == Secrecy::possible && !has_long_run(part.text.substr(0, 2 * kTellingStart));
    const std::string text(part.text);
    for (const std::string& spelling : std::set{text, replace_all(text, "\\", "\\\\")}) {  // the second is `repr`'s
        const auto is_longer = [&](const Secret& one) { return one.text.size() >= spelling.size(); };
        secrets_.insert(std::ranges::find_if_not(secrets_, is_longer),
                        {spelling, mark, part.secrecy, may_be_name ? spelling.size() : kTellingStart});
    }
}

bool Secrets::take_in_file(const fs::path& file) {
    if (files_.contains(file)) return true;
    const std::string text = is_file(file) ? read_file(file).value_or("") : "";
    std::string disguised = text;
    for (const auto& [name, value] : assignments_in(text)) {
        if (!value.empty())
            disguised.replace(static_cast<std::size_t>(value.data() - text.data()), value.size(), take_in(name, value));
    }
    return disguised != text && files_.emplace(file, std::move(disguised)).second;
}

void Secrets::take_in_settings(const fs::path& file) {
    constexpr std::size_t kMostInSettings = 64;  // a file with more is data, and they are its ids
    const std::string text = is_file(file) ? read_file(file).value_or("") : "";
    if (text.find('\0') != std::string::npos) return;
    std::set<std::string_view> keys = keys_in_settings(file, text);
    std::erase_if(keys, is_common_word);
    if (keys.size() > kMostInSettings) return;
    for (const std::string_view key : keys) remember(file.filename().native(), {key, Secrecy::held});
}

void Secrets::disguise_files(MirrorPlan& plan) {
    for (auto& [name, entry] : plan.entries) {
        if (is_dotenv(std::string_view(name).substr(name.rfind('/') + 1)) && take_in_file(plan.root / name))
            entry = {MirrorPlan::Kind::text, files_.at(plan.root / name)};
    }
}

void Secrets::read_source(const MirrorPlan& project) {
    std::string paths = project.root;
    for (const auto& [name, entry] : project.entries) {
        paths += "\n" + name;
        if (is_notebook(name)) read_source(entry.content);
        if (entry.kind != MirrorPlan::Kind::copy || !is_python_file(name)) continue;
        paths += "\n" + replace_all(name, "/", ".");
        read_source(load_python(project.root / name).bytes);
    }
    read_source(paths);
}

void Secrets::read_source(std::string_view text) {
    std::erase_if(secrets_, [&](const Secret& secret) {
        return (secret.secrecy != Secrecy::replaced || secret.text.size() < kTellingStart) &&
               contains(text, secret.text);
    });
    // Settings classes spell a variable in lower case.
    for (auto& [name, original] : originals_)
        original.is_asked_for = original.is_asked_for || contains(text, name) || contains(text, ascii_lower(name));
}

Secrets::Variables Secrets::asked_for() const {
    Variables variables;
    for (const auto& [name, original] : originals_) {
        if (original.is_asked_for) variables.emplace(name, original.value);
    }
    return variables;
}

std::string Secrets::hide(std::string text, Secrecy least) const {
    for (const Secret& secret : secrets_) {
        if (secret.secrecy < least) continue;
        const std::string_view start = std::string_view(secret.text).substr(0, secret.telling_length);
        for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
            const std::string_view rest = std::string_view(text).substr(at);
            const auto length = static_cast<std::size_t>(std::ranges::mismatch(rest, secret.text).in1 - rest.begin());
            const auto goes_further = [&](const Secret& other) {
                return other.secrecy >= least && other.text.size() > length &&
                       rest.starts_with(other.text.substr(0, std::max(length + 1, other.telling_length)));
            };
            const bool is_of_another = length < secret.text.size() && std::ranges::any_of(secrets_, goes_further);
            if (!is_of_another) text.replace(at, length, secret.mark);
            at += is_of_another ? 1 : secret.mark.size();
        }
    }
    return text;
}

void Secrets::hide_in(Json& message, Secrecy least) const {
    if (secrets_.empty()) return;
    if (auto* text = message.get_ptr<std::string*>()) {
        // The engine must still find a library's file, whose path may hold the name of a platform.
        if (text->size() >= kShortestHidden && !(text->starts_with('/') && is_python_file(*text) && is_file(*text)))
            *text = hide(*text, contains(*text, " ") ? Secrecy::possible : least);  // prose is no name
        return;
    }
    if (!message.is_structured()) return;
    for (Json& item : message) hide_in(item, least);
    auto* members = message.get_ptr<Json::object_t*>();
    const auto has_secret_key = [&](const auto& one) {
        return one.first.size() >= kShortestHidden && hide(one.first, least) != one.first;
    };
    if (members == nullptr || std::ranges::none_of(*members, has_secret_key)) return;
    Json cleared;
    for (auto& [key, item] : *members) cleared[hide(key, least)] = std::move(item);
    message = std::move(cleared);
}

void Secrets::restore_in(Json& message) const {
    if (message.is_structured()) {
        for (Json& item : message) restore_in(item);
        auto* members = message.get_ptr<Json::object_t*>();
        if (members == nullptr ||
            std::ranges::none_of(*members, [](const auto& one) { return contains(one.first, "${"); }))
            return;
        Json restored;
        for (auto& [key, item] : *members) {
            Json name = key;
            restore_in(name);
            restored[name.get<std::string>()] = std::move(item);
        }
        message = std::move(restored);
    } else if (auto* text = message.get_ptr<std::string*>(); text != nullptr && contains(*text, "${")) {
        for (const Secret& secret : std::views::reverse(secrets_)) {  // the plain spelling is the shorter
            if (secret.secrecy != Secrecy::replaced) *text = replace_all(std::move(*text), secret.mark, secret.text);
        }
    }
}

Secrets::Variables environment_variables() {
    Secrets::Variables variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view assignment = *entry;
        if (const std::size_t sign = assignment.find('='); sign != std::string_view::npos)
            variables.emplace(assignment.substr(0, sign), assignment.substr(sign + 1));
    }
    return variables;
}

}  // namespace mlassay
