#include "worker/secret_parts.h"

#include <algorithm>
#include <cctype>
#include <optional>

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
enum class Named : std::uint8_t { nothing, near_a_secret, key, password };

Named named(std::string_view name) {
    const std::string lower = ascii_lower(std::string(name));
    Named said = Named::nothing;
    for (const std::string_view word : runs_of(lower, is_letter)) {
        const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
            return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
        };
        if (ends_in({"password", "passwd", "passphrase"}) || is_one_of(word, {"pass", "pwd", "pw"})) {
            said = Named::password;
        } else if (ends_in({"key", "keys", "token", "secret", "credential", "credentials", "auth", "signature"})) {
            said = Named::key;
        } else if (said != Named::nothing) {
            said = Named::near_a_secret;  // as in TOKEN_LIMIT, but also in API_KEY_STAGING
        }
    }
    return said;
}

bool has_letter_and_digit(std::string_view text) {
    return std::ranges::any_of(text, is_letter) && std::ranges::any_of(text, is_digit);
}

bool has_long_run(std::string_view text) {
    return std::ranges::any_of(runs_of(text, is_alphanumeric),
                               [](std::string_view run) { return run.size() >= kShortestRandomRun; });
}

/// A commit's hash and a device's id are random too, and the program needs them. They have letters of one case.
bool is_plainly_a_token(std::string_view text) {
    return std::ranges::any_of(runs_of(text, is_alphanumeric), [](std::string_view run) {
        constexpr int kLeastDigits = 3;  // a class's name may have one or two
        return run.size() >= kShortestRandomRun && std::ranges::count_if(run, is_digit) >= kLeastDigits &&
               std::ranges::any_of(run, is_lower) && std::ranges::any_of(run, is_upper);
    });
}

bool is_path(std::string_view value, const fs::path& folder) {
    if (value.starts_with("./") || value.starts_with("../") || value.starts_with("~/")) return true;
    std::error_code error;
    if (value.starts_with('/')) return fs::exists(value.substr(0, value.find_first_of("/:", 1)), error);
    return contains(value, ".") && is_file(folder / value);
}

/// Of a value that has no parts with names of their own.
std::optional<Secrecy> secrecy_of(Named name, std::string_view value) {
    constexpr std::size_t kShortestPassword = 4;
    const bool is_switch = is_one_of(ascii_lower(std::string(value)), {"true", "false", "none", "null"});
    if (name == Named::password && value.size() >= kShortestPassword && !is_switch) return Secrecy::replaced;
    if (value.size() < kShortestKey) return std::nullopt;
    // SORT_KEY may be a column, and PAD_TOKEN `<|endoftext|>`.
    const bool may_be_setting =
        std::ranges::all_of(value, [](char letter) { return is_lower(letter) || letter == '_'; }) ||
        value.starts_with('<');
    if (is_plainly_a_token(value) || (name == Named::key && !may_be_setting) ||
        (name != Named::nothing && has_long_run(value)))
        return Secrecy::replaced;
    if (name == Named::key) return Secrecy::held;
    constexpr std::size_t kLongerThanAWord = 16;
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
        parts.push_back({value, contains(value, "${") ? Secrecy::possible : *secrecy, name == Named::password});
        return;
    }
    // A program may read a web token's claims. Without its signature the token is of no use.
    for (const std::string_view segment : segments)
        parts.push_back({segment, encoded_document(segment).empty() ? Secrecy::replaced : Secrecy::held});
}

/// `scheme://user:password@host`, or `scheme://token@host`.
void add_logins(std::string_view value, Parts& parts) {
    for (std::string_view word : runs_of(value, [](char letter) { return !contains(" \t\n\",;", {&letter, 1}); })) {
        const std::size_t start = word.find("://");
        const std::size_t end = word.rfind('@');
        if (start == std::string_view::npos || end == std::string_view::npos || end < start) continue;
        word = word.substr(start + 3, end - start - 3);
        const std::size_t colon = word.find(':');
        if (contains(word.substr(0, colon), "/") || contains(word, "${")) continue;
        add_plain(colon == std::string_view::npos ? Named::near_a_secret : Named::nothing, word.substr(0, colon),
                  parts);
        if (colon != std::string_view::npos) parts.push_back({word.substr(colon + 1), Secrecy::replaced, true});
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
        if (named(name) != Named::nothing && !is_path(rest, folder)) add_plain(named(name), rest, parts);
    }
}

}  // namespace

std::vector<SecretPart> secret_parts(std::string_view name, std::string_view value, const fs::path& folder) {
    Parts parts;
    value = trim(value);
    if (value.empty() || is_path(value, folder)) return parts;
    if (contains(value, "-----BEGIN")) {
        const auto is_in_line = [](char letter) { return is_alphanumeric(letter) || letter == '+' || letter == '/'; };
        for (std::string_view line : runs_of(value, is_in_line)) {
            if (line.data() != value.data() && *(line.data() - 1) == '\\') line.remove_prefix(1);  // of `\n`
            if (line.size() >= kShortestRandomRun) parts.push_back({line, Secrecy::held});
        }
        return parts;
    }
    const Named said = named(name);
    const bool is_compound = contains(value, "://") || value.starts_with('{') || value.starts_with('[');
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
