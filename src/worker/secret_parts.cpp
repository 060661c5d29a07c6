#include "worker/secret_parts.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "base/json.h"
#include "base/text.h"

namespace mlassay {
namespace {

using Parts = std::vector<SecretPart>;

constexpr std::size_t kShortestKey = 8;
constexpr std::size_t kShortestRandomRun = 20;
constexpr std::string_view kSeparators = " \t\r\n\\\"'{}[]()<>;,&?#=:@/|";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_letter(char letter) { return is_lower(letter) || is_upper(letter); }
bool is_alphanumeric(char letter) { return is_letter(letter) || is_digit(letter); }
bool is_in_name(char letter) { return is_alphanumeric(letter) || letter == '_' || letter == '-'; }

template <typename Test>
std::vector<std::string_view> runs_of(std::string_view text, Test belongs) {
    std::vector<std::string_view> runs;
    for (const auto* end = text.begin(); end != text.end();) {
        const auto* start = std::find_if(end, text.end(), belongs);
        end = std::find_if_not(start, text.end(), belongs);
        if (start != end) runs.emplace_back(start, end);
    }
    return runs;
}

/// What a name says of its value.
enum class Named : std::uint8_t {
    nothing,
    near_a_secret,    // TOKEN_LIMIT, but also API_KEY_STAGING
    near_a_password,  // PASSWORD_HASHER, but also PASSWORD_PROD
    key,              // SORT_KEY, but also MAPS_KEY
    credential,
    password,
};

Named named(std::string_view name) {
    const std::string lower = ascii_lower(std::string(name));
    Named said = Named::nothing;
    for (const std::string_view word : runs_of(lower, is_letter)) {
        const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
            return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
        };
        if (ends_in({"password", "passwd", "passphrase"}) || is_one_of(word, {"pass", "pwd", "pw"})) {
            said = Named::password;
        } else if (ends_in({"token", "secret", "credential", "credentials"}) || word == "pat") {
            said = Named::credential;
        } else if (ends_in({"key", "keys", "auth", "signature"})) {
            said = contains_any(lower, {"api", "secret", "access", "private"}) ? Named::credential : Named::key;
        } else if (said != Named::nothing) {
            const bool follows_password = said == Named::password || said == Named::near_a_password;
            said = follows_password ? Named::near_a_password : Named::near_a_secret;
        }
    }
    return said;
}

bool has_letter_and_digit(std::string_view text) {
    return std::ranges::any_of(text, is_letter) && std::ranges::any_of(text, is_digit);
}

/// A commit's hash and a device's id are random too, and the program needs them. They have letters of one case.
bool is_plainly_a_token(std::string_view text) {
    return std::ranges::any_of(runs_of(text, is_alphanumeric), [&](std::string_view run) {
        constexpr int kLeastDigits = 3;  // a class's name may have one or two
        const bool follows_prefix = run.data() != text.data() && contains("_-", {run.data() - 1, 1});
        return run.size() >= kShortestRandomRun && std::ranges::any_of(run, is_lower) &&
               std::ranges::any_of(run, is_upper) &&
               (follows_prefix || std::ranges::count_if(run, is_digit) >= kLeastDigits);
    });
}

bool is_path(Named name, std::string_view value, const fs::path& folder) {
    std::error_code error;
    if (name == Named::password) return contains(value, "/") && fs::exists(folder / value, error);
    if (value.starts_with("./") || value.starts_with("../") || value.starts_with("~/")) return true;
    if (value.starts_with('/')) return fs::exists(value.substr(0, value.find_first_of("/:", 1)), error);
    return contains(value, ".") && is_file(folder / value);
}

/// Of a value that has no parts with names of their own.
std::optional<Secrecy> secrecy_of(Named name, std::string_view value) {
    constexpr std::size_t kShortestPassword = 4;
    constexpr std::size_t kLongerThanAWord = 16;
    if (value.size() < kShortestPassword ||
        is_one_of(ascii_lower(std::string(value)), {"true", "false", "none", "null"}))
        return std::nullopt;
    const bool has_odd_sign =
        std::ranges::any_of(value, [](char letter) { return !is_in_name(letter) && !contains(".,:/ ", {&letter, 1}); });
    if (name == Named::password || (name == Named::near_a_password && (has_odd_sign || has_letter_and_digit(value))))
        return Secrecy::replaced;
    // PAD_TOKEN may be `<|endoftext|>`, MAX_TOKEN a number, and SORT_KEY a column.
    const bool is_special_token =
        (value.starts_with('<') && value.ends_with('>')) || (value.starts_with('[') && value.ends_with(']'));
    if (name == Named::credential && !is_special_token && has_letter_and_digit(value)) return Secrecy::replaced;
    if (value.size() < kShortestKey) return std::nullopt;
    const bool is_words = std::ranges::all_of(value, [](char letter) { return is_letter(letter) || letter == '_'; });
    if (is_plainly_a_token(value) || (name != Named::nothing && has_long_run(value)) ||
        (name == Named::credential && !is_special_token) || (name == Named::key && !is_words))
        return Secrecy::replaced;
    if (name == Named::key) return Secrecy::held;
    if (name != Named::nothing || has_letter_and_digit(value) || value.size() >= kLongerThanAWord)
        return Secrecy::possible;
    return std::nullopt;
}

void add_plain(Named name, std::string_view value, Parts& parts) {
    const std::optional<Secrecy> secrecy = secrecy_of(name, value);
    if (!secrecy) return;
    const std::vector<std::string_view> segments = runs_of(value, [](char letter) { return letter != '.'; });
    if (std::ranges::all_of(segments, [](std::string_view one) { return encoded_document(one).empty(); })) {
        // python-dotenv fills in `${OTHER}`, which a decoy would spoil.
        parts.push_back({value, contains(value, "${") ? Secrecy::possible : *secrecy,
                         name == Named::password || name == Named::near_a_password, name == Named::credential});
        return;
    }
    // A program may read a web token's claims. Without its signature the token is of no use.
    for (const std::string_view segment : segments)
        parts.push_back({segment, encoded_document(segment).empty() ? Secrecy::replaced : Secrecy::held});
}

/// `user:password@host`, with or without a scheme, or `scheme://token@host`.
void add_logins(std::string_view value, Parts& parts) {
    for (std::string_view rest : runs_of(value, [](char letter) { return !contains(" \t\n\"", {&letter, 1}); })) {
        for (bool has_scheme = false; !rest.empty(); has_scheme = true) {
            const std::size_t next = std::min(rest.find("://"), rest.size());
            const std::size_t end = rest.substr(0, next).rfind('@');
            const std::string_view login = rest.substr(0, end);
            rest.remove_prefix(std::min(next + 3, rest.size()));
            const std::size_t colon = login.find(':');
            const std::string_view user = login.substr(0, colon);
            // The third is a container's image, as in `python:3.12@sha256:...`.
            if (end == std::string_view::npos || contains(user, "/") || contains(value, "@sha256:") ||
                contains(login, "${"))
                continue;
            if (colon != std::string_view::npos) parts.push_back({login.substr(colon + 1), Secrecy::replaced, true});
            add_plain(has_scheme && user == login ? Named::near_a_secret : Named::nothing, user, parts);
        }
    }
}

/// `name=value` in a query or a connection string, and `"name": "value"` in JSON.
void add_named_members(std::string_view value, const fs::path& folder, Parts& parts) {
    for (const std::string_view name : runs_of(value, is_in_name)) {
        std::string_view rest(name.end(), value.end());
        const bool is_quoted = rest.starts_with('"') || rest.starts_with('\'');
        rest = trim(rest.substr(is_quoted ? 1 : 0));
        if (!rest.starts_with('=') && !(rest.starts_with(':') && (is_quoted || rest.starts_with(": ")))) continue;
        rest = trim(rest.substr(1));
        const bool is_text = rest.starts_with('"') || rest.starts_with('\'');
        rest = is_text ? rest.substr(1, rest.find(rest[0], 1) - 1) : rest.substr(0, rest.find_first_of(" \n;&,{}[]"));
        if (named(name) != Named::nothing && !is_path(named(name), rest, folder)) add_plain(named(name), rest, parts);
    }
}

}  // namespace

bool has_long_run(std::string_view text) {
    return std::ranges::any_of(runs_of(text, is_alphanumeric),
                               [](std::string_view run) { return run.size() >= kShortestRandomRun; });
}

std::vector<SecretPart> secret_parts(std::string_view name, std::string_view value, const fs::path& folder) {
    Parts parts;
    value = trim(value);
    const Named said = named(name);
    if (value.empty() || is_path(said, value, folder)) return parts;
    if (contains(value, "-----BEGIN")) {
        const auto is_in_line = [](char letter) { return is_alphanumeric(letter) || letter == '+' || letter == '/'; };
        for (std::string_view line : runs_of(value, is_in_line)) {
            if (line.data() != value.data() && *(line.data() - 1) == '\\') line.remove_prefix(1);  // of `\n`
            if (line.size() >= kShortestRandomRun) parts.push_back({line, Secrecy::held});
        }
        return parts;
    }
    const bool is_compound = contains(value, "://") || (contains(value, "\"") && Json::accept(value));
    if (!is_compound && (said >= Named::key || !contains_any(value, {" ", ";"}))) add_plain(said, value, parts);
    if (!parts.empty() && parts[0].secrecy != Secrecy::possible && (said >= Named::key || !contains(value, "=")))
        return parts;
    if (contains(value.substr(0, value.find_last_not_of('=')), "=")) parts.clear();  // it has members, so keep its form
    add_logins(value, parts);
    add_named_members(value, folder, parts);
    // An address's host and its words are no secret, whatever its name.
    for (const std::string_view piece :
         runs_of(value, [](char letter) { return !contains(kSeparators, {&letter, 1}); }))
        add_plain(said != Named::nothing && has_letter_and_digit(piece) ? Named::near_a_secret : Named::nothing, piece,
                  parts);
    return parts;
}

std::set<std::string_view> keys_in_settings(const fs::path& file, std::string_view text) {
    const fs::path folder = file.parent_path();
    const auto words_of = [](std::string_view line) {
        return runs_of(line, [](char letter) { return !contains(" \t\r\n\"',", {&letter, 1}); });
    };
    std::set<std::string_view> keys;
    // A file may be nothing but a key.
    const std::string_view lone = trim(text).substr(0, trim(text).find_last_not_of('=') + 1);
    const bool is_lone = words_of(lone).size() == 1 && !contains_any(lone, {"=", "\"", ":"});
    if (is_lone && has_long_run(lone)) keys.insert(lone);
    Parts parts = is_lone || contains(text, "-----BEGIN") ? secret_parts(file.stem().native(), text, folder) : Parts{};
    for (const std::string_view line : runs_of(text, [](char letter) { return letter != '\n'; })) {
        std::ranges::copy(secret_parts("", line, folder), std::back_inserter(parts));
        // As in `.netrc` and in a header.
        const std::vector<std::string_view> words = words_of(line);
        for (std::size_t i = 1; i < words.size(); ++i) {
            if (is_one_of(words[i - 1], {"password", "Bearer"}) && has_letter_and_digit(words[i]))
                keys.insert(words[i]);
        }
    }
    for (const SecretPart& part : parts) {
        const bool is_sure =
            part.is_password || has_long_run(part.text) || (part.is_credential && has_letter_and_digit(part.text));
        if (part.secrecy != Secrecy::possible && is_sure) keys.insert(part.text);
    }
    return keys;
}

std::string decoy_for(const SecretPart& part) {
    std::string decoy(part.text.size(), 'x');
    const bool is_hexadecimal = std::ranges::all_of(
        part.text, [](char letter) { return letter == '-' || std::isxdigit(static_cast<unsigned char>(letter)) != 0; });
    if (part.is_password) return std::ranges::all_of(part.text, is_digit) ? std::string(decoy.size(), '1') : decoy;
    for (std::size_t at = 0; at < decoy.size(); ++at) {
        if (std::ispunct(static_cast<unsigned char>(part.text[at])) != 0 || part.text[at] == ' ')
            decoy[at] = part.text[at];
    }
    // Programs check for a maker's prefix, such as `sk-proj-` or `hf_`.
    bool is_prefix = has_long_run(part.text);
    constexpr std::size_t kLongestPrefixWord = 4;
    constexpr std::size_t kLongestPrefix = 8;
    for (const std::string_view run : runs_of(part.text, is_alphanumeric)) {
        const auto at = static_cast<std::size_t>(run.data() - part.text.data());
        is_prefix &=
            run.size() <= kLongestPrefixWord && at + run.size() < kLongestPrefix && std::ranges::all_of(run, is_lower);
        const char filling = std::ranges::all_of(run, is_digit) ? '1' : (is_hexadecimal ? 'a' : 'x');
        decoy.replace(at, run.size(), is_prefix ? std::string(run) : std::string(run.size(), filling));
    }
    return decoy;
}

std::string encoded_document(std::string_view text) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string decoded;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        const std::size_t digit = kDigits.find(letter == '-' ? '+' : (letter == '_' ? '/' : letter));
        if (digit == std::string_view::npos) return "";
        bits = (bits << 6U) | static_cast<unsigned>(digit);
        count += 6;
        if (count >= 8) decoded += static_cast<char>(bits >> (count -= 8));
    }
    const std::string_view document = trim(decoded);
    const bool is_json = document.starts_with('{') && document.ends_with('}') && contains(document, "\":");
    return is_json || document.starts_with("-----BEGIN") ? decoded : "";
}

}  // namespace mlassay
