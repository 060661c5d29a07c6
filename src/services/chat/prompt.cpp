#include "services/chat/prompt.h"

#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostKeys = 20;
constexpr std::size_t kMostVerdicts = 8;
constexpr int kDeepestExample = 5;
constexpr std::string_view kQuotes = "\"'`";

bool is_name_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

std::vector<std::string> words_in(std::string text) {
    std::ranges::replace_if(text, [](char letter) { return !is_name_letter(letter); }, ' ');
    return split_words(text);
}

bool mentions(const std::string& text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words_in(ascii_lower(text)),
                               [&](const std::string& one) { return is_one_of(one, words); });
}

bool asks_for_list(const std::string& lower) {
    return contains_any(lower, {"json array", "json list", "list of json", "array of json"});
}

/// By what is said about the value, or else by its name.
Json described(const std::string& name, const std::string& remark) {
    const std::string lower = ascii_lower(name);
    const bool is_quoted = !remark.empty() && contains(kQuotes, remark.substr(0, 1));
    const bool has_digits = !is_quoted && remark.find_first_of("0123456789") != std::string::npos;
    if (mentions(remark, {"list", "array"})) return {{"type", "array"}};
    if (mentions(remark, {"bool", "boolean", "true", "false"})) return {{"type", "boolean"}};
    const bool is_whole_number = has_digits && trim(remark).find_first_not_of("0123456789") == std::string_view::npos;
    if (is_whole_number || mentions(remark, {"int", "integer"})) return {{"type", "integer"}, {"minimum", 0}};
    if (mentions(remark, {"str", "string"})) return {{"type", "string"}};
    if (has_digits || mentions(remark, {"float", "number", "numeric"}) ||
        (!is_quoted && mentions(replace_all(lower, "_", " "), {"score", "confidence", "rating", "count", "amount",
                                                               "price", "age", "total", "quantity", "probability"})))
        return {{"type", "number"}, {"minimum", 0}};
    if (!is_quoted && (lower.starts_with("is_") || lower.starts_with("has_"))) return {{"type", "boolean"}};
    const bool is_plural = lower.ends_with('s') && !contains_any(lower + " ", {"ss ", "us ", "is "});
    return {{"type", is_plural && !is_quoted ? "array" : "string"}};
}

void add_property(Json& object, const std::string& name, Json schema) {
    if (member(object, "properties").size() >= kMostKeys || member(object, "properties").contains(name)) return;
    object["properties"][name] = std::move(schema);
    object["required"].push_back(name);
}

/// Reads what people write as an example of JSON: `{"score": <0 to 10>, tags: [...]}`.
class ExampleReader {
public:
    explicit ExampleReader(std::string_view text) : rest_(text) {}

    Json value(const std::string& name, int depth) {
        skip(" \t\r\n");
        if (depth < kDeepestExample && rest_.starts_with('{')) return object(depth);
        if (depth >= kDeepestExample || !rest_.starts_with('['))
            return described(name, std::string(take_until(",}]\n")));
        rest_.remove_prefix(1);
        Json items = value("", depth + 1);
        take_until("]");
        skip("]");
        return {{"type", "array"}, {"items", std::move(items)}};
    }

private:
    Json object(int depth) {
        Json schema{{"type", "object"}};
        for (skip("{"); !rest_.empty() && !rest_.starts_with('}');) {
            const std::string_view key = trim(take_until(":,}\n"));
            const bool is_key = rest_.starts_with(':') && !key.empty();
            skip(":,\n");
            const bool is_quoted = key.size() > 2 && contains(kQuotes, key.substr(0, 1)) && key.back() == key[0];
            const std::string name(is_quoted ? key.substr(1, key.size() - 2) : key);
            if (is_key && (is_quoted || std::ranges::all_of(name, is_name_letter)))
                add_property(schema, name, value(name, depth + 1));
        }
        rest_.remove_prefix(std::min<std::size_t>(1, rest_.size()));
        return schema;
    }

    void skip(std::string_view letters) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(letters), rest_.size()));
    }

    /// Passes over whatever stands in double quotes.
    std::string_view take_until(std::string_view ends) {
        std::size_t at = 0;
        for (bool is_quoted = false; at < rest_.size(); ++at) {
            is_quoted = rest_[at] != '\n' && is_quoted != (rest_[at] == '"');
            if (!is_quoted && ends.find(rest_[at]) != std::string_view::npos) break;
        }
        const std::string_view taken = rest_.substr(0, at);
        rest_.remove_prefix(at);
        return taken;
    }

    std::string_view rest_;
};

/// The type that a sentence of its own gives a key, as in `The rating is a word`.
std::string definition_of(const std::string& name, const std::string& prompt) {
    for (const std::string_view verb : {" is a ", " is an ", " be a ", " be an "}) {
        for (const std::string_view modal : {"", " should", " must"}) {
            const std::string start = " " + name + std::string(modal) + std::string(verb);
            const std::size_t at = prompt.find(start);
            if (at == std::string::npos) continue;
            const std::size_t type = at + start.size();
            return " " +
                   replace_all(prompt.substr(type, prompt.find_first_of(" .,;\n", type) - type), "word", "string");
        }
    }
    return "";
}

/// Keys in quotes, and those that start a line as in `- name: the customer`, each with what is said after it.
void add_marked_keys(Json& object, const std::string& prompt) {
    for (const std::string& line : split(prompt, '\n')) {
        for (std::size_t at = 0; at < line.size(); ++at) {
            std::size_t end = at;
            while (end < line.size() && is_name_letter(line[end])) ++end;
            if (end == at || end == line.size()) continue;
            const bool is_quoted = at > 0 && contains(kQuotes, line.substr(end, 1)) && line[at - 1] == line[end];
            const bool is_listed = at > 1 && line.find_first_not_of(" \t-*.0123456789") == at &&
                                   (line[end] == ':' || line.substr(end, 2) == " (");
            const std::string name = line.substr(at, end - at);
            const std::string after = line.substr(end + 1);
            if (is_quoted || is_listed)
                add_property(
                    object, name,
                    described(name, after.substr(0, after.find_first_of(",;\"'`")) + definition_of(name, prompt)));
            at = end;
        }
    }
}

/// The words of the sentence around the mention, as in `Return JSON with name and age`.
void add_plain_keys(Json& object, const std::string& prompt, std::size_t mention) {
    const std::size_t before = prompt.find_last_of(".\n", mention);
    const std::size_t start = before == std::string::npos ? 0 : before + 1;
    for (const std::string& word : words_in(prompt.substr(start, prompt.find_first_of(".\n", mention) - start))) {
        if (!mentions(word, {"json", "a",    "an",    "the",    "and",    "or",      "with",   "as",    "in",
                             "of",   "to",   "for",   "from",   "only",   "valid",   "object", "array", "list",
                             "key",  "keys", "field", "fields", "format", "return",  "reply",  "give",  "respond",
                             "this", "you",  "your",  "are",    "is",     "extract", "output", "each",  "containing"}))
            add_property(object, word, described(word, definition_of(word, prompt)));
    }
}

}  // namespace

Json schema_in_prompt(const std::string& prompt) {
    const std::string lower = ascii_lower(prompt);
    const std::size_t mention = lower.find("json");
    if (mention == std::string::npos) return {};
    Json object{{"type", "object"}};
    bool is_list = asks_for_list(lower);
    // An example mostly follows the mention, and what precedes it may be the data.
    for (const std::size_t start : {mention, std::size_t{0}}) {
        for (std::size_t at = prompt.find('{', start); at != std::string::npos && !object.contains("properties");
             at = prompt.find('{', at + 1)) {
            object = ExampleReader(std::string_view(prompt).substr(at)).value("", 0);
            if (!object.contains("properties")) continue;
            // The example is one item of a list, or else the list that the prompt speaks of is a part of the example.
            const std::string before = lower.substr(0, at);
            is_list = trim(before).ends_with('[') || (asks_for_list(before) && mentions(before, {"objects"}));
        }
    }
    if (!object.contains("properties")) add_marked_keys(object, prompt);
    if (!object.contains("properties") && is_list && !contains(lower, "object")) return {{"type", "array"}};
    if (!object.contains("properties")) add_plain_keys(object, prompt, mention);
    return is_list ? Json{{"type", "array"}, {"items", std::move(object)}} : object;
}

std::vector<std::string> verdicts_in_prompt(const std::string& prompt) {
    const std::vector<std::string> words = split_words(prompt);
    std::vector<std::string> verdicts;
    const auto add = [&](const std::string& written) {
        const std::vector<std::string> parts = words_in(written);
        if (parts.size() == 1 && verdicts.size() < kMostVerdicts && !has(verdicts, parts[0]))
            verdicts.push_back(parts[0]);
    };
    for (std::size_t at = 1; at + 1 < words.size(); ++at) {
        if (words[at] != "or") continue;
        std::size_t first = at - 1;
        while (first > 0 && words[first - 1].ends_with(',')) --first;
        for (; first < at; ++first) add(words[first]);
        add(words[at + 1]);
    }
    return verdicts;
}

}  // namespace mlassay
