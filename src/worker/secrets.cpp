#include "worker/secrets.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.h"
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
        if (is_file(folder / ".env")) take_in_file(read_file(folder / ".env").value_or(""));
    }
}

std::string Secrets::take_in(std::string_view name, std::string_view value) {
    std::string disguised(value);
    for (const SecretPart& part : secret_parts(name, value, root_)) {
        if (part.secrecy == Secrecy::replaced)
            disguised.replace(static_cast<std::size_t>(part.text.data() - value.data()), part.text.size(),
                              decoy_for(part));
        if (const std::string document = encoded_document(part.text); !document.empty()) take_in(name, document);
        if (part.text.size() < kShortestHidden || is_common_word(part.text) || part.text == decoy_for(part)) continue;
        const auto is_longer = [&](const Secret& one) { return one.text.size() >= part.text.size(); };
        secrets_.insert(
            std::ranges::find_if_not(secrets_, is_longer),
            {std::string(part.text), part.secrecy == Secrecy::replaced ? decoy_for(part) : fmt::format("${{{}}}", name),
             part.secrecy});
    }
    if (disguised != value) originals_.emplace(name, Original{std::string(value)});
    return disguised;
}

std::string Secrets::take_in_file(const std::string& text) {
    std::string disguised = text;
    for (const auto& [name, value] : assignments_in(text)) {
        if (!value.empty())
            disguised.replace(static_cast<std::size_t>(value.data() - text.data()), value.size(), take_in(name, value));
    }
    return disguised;
}

void Secrets::disguise_files(MirrorPlan& plan) {
    for (auto& [name, entry] : plan.entries) {
        if (!is_dotenv(std::string_view(name).substr(name.rfind('/') + 1)) || !is_file(plan.root / name)) continue;
        const std::string text = read_file(plan.root / name).value_or("");
        if (std::string disguised = take_in_file(text); disguised != text)
            entry = {MirrorPlan::Kind::text, std::move(disguised)};
    }
}

void Secrets::read_source(const MirrorPlan& project) {
    std::string paths = project.root;
    for (const auto& [name, entry] : project.entries) {
        if (entry.kind != MirrorPlan::Kind::copy || !name.ends_with(".py")) continue;
        paths += "\n" + name + "\n" + replace_all(name, "/", ".");
        read_source(read_file(project.root / name).value_or(""));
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
        // Names of models and buckets often start alike.
        const std::string_view start =
            std::string_view(secret.text)
                .substr(0, secret.secrecy == Secrecy::possible ? std::string_view::npos : kTellingStart);
        for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
            const std::string_view rest = std::string_view(text).substr(at);
            const auto length = static_cast<std::size_t>(std::ranges::mismatch(rest, secret.text).in1 - rest.begin());
            // Another secret may start alike, and go on further.
            const bool is_of_another =
                length < secret.text.size() && std::ranges::any_of(
                                                   secrets_,
                                                   [&](const Secret& one) {
                                                       return one.secrecy >= least && one.text.size() > length &&
                                                              rest.starts_with(one.text.substr(0, length + 1));
                                                   });
            if (!is_of_another) text.replace(at, length, secret.mark);
            at += is_of_another ? 1 : secret.mark.size();
        }
    }
    return text;
}

void Secrets::hide_in(Json& message, Secrecy least) const {
    if (auto* text = message.get_ptr<std::string*>()) {
        // The engine must still find a library's file, whose path may hold the name of a platform.
        if (text->size() >= kShortestHidden && !(text->starts_with('/') && text->ends_with(".py") && is_file(*text)))
            *text = hide(std::move(*text), least);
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
