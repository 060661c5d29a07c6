#include "lsp/hover_text.h"

#include <fmt/format.h>

#include <cctype>

#include "base/text.h"
#include "lsp/uri.h"

namespace mlassay::lsp {
namespace {

constexpr std::size_t kTriggersInHover = 3;
constexpr std::size_t kLongestTrigger = 120;

/// Each of its parts is the plain text itself where the editor has no Markdown.
struct Markup {
    bool is_on;

    [[nodiscard]] std::string text(std::string_view words) const {
        std::string escaped;
        for (const char letter : printable(words)) {
            if (is_on && std::ispunct(static_cast<unsigned char>(letter)) != 0) escaped += '\\';
            escaped += letter;
        }
        return escaped;
    }

    [[nodiscard]] std::string bold(std::string_view words) const {
        return is_on ? "**" + text(words) + "**" : text(words);
    }

    [[nodiscard]] std::string code(const std::string& words) const {
        return is_on ? fmt::format("{0} {1} {0}", fence_for(words, 1), printable(words)) : words;
    }

    [[nodiscard]] std::string block(std::string_view language, const std::string& lines) const {
        return is_on ? fmt::format("{0}{1}\n{2}\n{0}", fence_for(lines, 3), language, lines) : lines;
    }

    [[nodiscard]] std::string link(std::string_view words, const std::string& file) const {
        return is_on ? fmt::format("[{}]({})", text(words), uri_of(file)) : printable(file);
    }

    static std::string fence_for(std::string_view content, std::size_t least) {
        std::string fence(least, '`');
        while (contains(content, fence)) fence += '`';
        return fence;
    }
};

std::string trigger_list(const std::vector<Trigger>& triggers, const Markup& markup) {
    std::string list;
    for (std::size_t i = 0; i < std::min(triggers.size(), kTriggersInHover); ++i) {
        const Trigger& trigger = triggers[i];
        const std::string shown =
            is_file(trigger.file)
                ? markup.link(trigger.name, trigger.file)
                : markup.text(abbreviate(trigger.text.empty() ? trigger.name : trigger.text, kLongestTrigger));
        list += fmt::format("- {}: {} \u2192 {}\n", markup.text(trigger.verdict), shown,
                            markup.text(abbreviate(trigger.answer, kLongestTrigger)));
    }
    return list;
}

}  // namespace

std::string hover_text(const Explanation& explanation, bool is_stale, bool as_markdown) {
    const Markup markup{as_markdown};
    std::string text = fmt::format("{} (mlassay: {})\n\n{}\n\n", markup.bold(explanation.title), explanation.kind,
                                   markup.block("text", explanation.message));
    if (is_stale) text += "The file has changed since this was found. Test again to see if it still holds.\n\n";
    if (!explanation.diff.empty())
        text += fmt::format("{}\n\n{}\n\n", markup.bold("Suggested fix"), markup.block("diff", explanation.diff));
    for (const auto& [label, detail, is_code] : explanation.details)
        text += fmt::format("- {}: {}\n", markup.text(label), is_code ? markup.code(detail) : markup.text(detail));
    if (!explanation.triggers.empty())
        text += fmt::format("\n{}\n\n{}", markup.bold("Triggering inputs"), trigger_list(explanation.triggers, markup));
    // The manual's own words, whose backquotes are meant.
    if (!explanation.advice.empty())
        text += fmt::format("\n{}\n\n- {}\n", markup.bold("What to do"), replace_all(explanation.advice, "\n", "\n- "));
    return text;
}

}  // namespace mlassay::lsp
