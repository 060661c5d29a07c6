#include "media/entities.h"

#include <cctype>

#include "base/text.h"
#include "media/wording.h"

namespace mlassay {
namespace {

constexpr std::size_t kLongestContinuation = 200;

/// A sentence, cut after its entity.
struct Template {
    std::string opening;
    std::string ending;
};

const Json& types() { return member(wording(), "entities"); }

std::string as_type(const std::string& subject) { return ascii_upper(replace_all(plain_words(subject), " ", "_")); }

/// A subject that is no type is an entity's name.
std::vector<Template> templates_for(const std::string& subject) {
    if (trim(subject).empty() || subject == "UNKNOWN") return {};
    const Json& type = member(types(), as_type(subject));
    std::vector<Template> templates;
    for (const std::string& frame : member_or(type, "frames", phrases("entity_frames"))) {
        const std::size_t gap = frame.find("{}");
        for (const std::string& name : member_or(type, "names", std::vector{subject}))
            templates.push_back({frame.substr(0, gap) + name, frame.substr(gap + 2)});
    }
    return templates;
}

/// The opening and the model's words up to the end of the sentence. Nothing where they would change the entity.
std::string continued(const std::string& opening, std::string_view rest) {
    if (rest.starts_with(opening)) rest.remove_prefix(opening.size());
    rest = rest.substr(0, rest.find('\n'));
    if (const std::size_t stop = rest.find(". "); stop != std::string_view::npos) rest = rest.substr(0, stop + 1);
    if (rest.size() > kLongestContinuation) rest = rest.substr(0, rest.rfind(' ', kLongestContinuation));
    const std::string_view words = trim(rest.starts_with(',') ? rest.substr(1) : rest);
    const bool is_apart = rest.starts_with(' ') || rest.starts_with(", ");
    // A capital or a digit would make a longer name or number of it.
    if (!is_apart || words.empty() || std::islower(static_cast<unsigned char>(words[0])) == 0) return "";
    return encode_utf8(decode_utf8(trim(opening + std::string(rest))));
}

Sample made_up(const std::string& label, const std::string& text, const char* source) {
    return text_sample(label, text, abbreviate(text, 50), {source, "MIT"});
}

}  // namespace

void find_entities(Workshop& shop, const Wish& wish, Basket& basket) {
    basket.add_all(shop.from_user(Medium::text, wish.subject,
                                  [&](const std::string& label) { return as_type(label) == as_type(wish.subject); }));
    std::vector<Template> templates = templates_for(wish.subject);
    Random random = shop.random(wish.subject);
    shuffle(templates, random);
    std::vector<std::string> openings;
    for (std::size_t i = 0; i < std::min(templates.size(), basket.room()); ++i)
        openings.push_back(templates[i].opening);
    const std::vector<std::string> texts = shop.continue_texts(openings);
    for (std::size_t i = 0; i < std::min(texts.size(), openings.size()); ++i) {
        const std::string text = continued(openings[i], texts[i]);
        if (!text.empty()) basket.add(made_up(wish.subject, text, "made up by a language model"));
    }
    for (const Template& each : templates)
        basket.add(made_up(wish.subject, each.opening + each.ending, "made up from a template"));
}

void find_other_entities(Workshop& shop, const Wish& /*like*/, const std::vector<std::string>& subjects,
                         Basket& basket) {
    std::vector<std::string> texts;
    for (const auto& [name, type] : types().items()) {
        std::vector<std::string> present = member_or(type, "also", std::vector<std::string>{});
        present.push_back(name);
        if (std::ranges::any_of(subjects, [&](const std::string& subject) { return has(present, as_type(subject)); }))
            continue;
        for (const Template& each : templates_for(name)) texts.push_back(each.opening + each.ending);
    }
    Random random = shop.random("other entities");
    shuffle(texts, random);
    // Every fourth has no entity at all.
    std::size_t at = 0;
    for (const std::string& plain : phrases("plain_sentences")) {
        texts.insert(texts.begin() + static_cast<std::ptrdiff_t>(std::min(at, texts.size())), plain);
        at += 4;
    }
    for (const std::string& text : texts) {
        if (!mentions_any(text, subjects)) basket.add(made_up("", text, "made up from a template"));
    }
}

}  // namespace mlassay
