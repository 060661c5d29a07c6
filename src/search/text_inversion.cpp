#include "search/text_inversion.h"

#include "base/text.h"
#include "model/made_up.h"

namespace mlassay {
namespace {

constexpr std::string_view kProbe = "The parcel came a day late.";
constexpr std::size_t kMostSites = 8;

/// What became of the probe on its way to the service.
enum class Arrival : std::uint8_t { no_call, changed, within_more, whole };

/// The text of a site that may hold any text, or that chooses between some and that.
std::optional<std::string> free_text(const Domain& domain, const Value& value) {
    if (domain.as<Texts>() != nullptr) return value.text();
    const auto* options = domain.as<Union>();
    if (options == nullptr ||
        std::ranges::none_of(options->members, [](const DomainPtr& one) { return one->as<Texts>() != nullptr; }))
        return std::nullopt;
    const auto* choice = options->members[value.index()]->as<Choice>();
    if (choice == nullptr) return free_text(*options->members[value.index()], value.items[0]);
    const Json& option = choice->options[value.items[0].index()].recipe;
    return option.is_string() ? std::optional(option.get<std::string>()) : std::nullopt;
}

Value as_text(const Domain& domain, const std::string& text) {
    const auto* options = domain.as<Union>();
    if (options == nullptr) return {text, {}};
    const auto found =
        std::ranges::find_if(options->members, [](const DomainPtr& one) { return one->as<Texts>() != nullptr; });
    return indexed(static_cast<std::size_t>(found - options->members.begin()), {{text, {}}});
}

/// Of the arguments and of what a user types or a stub gives.
std::optional<std::string> given_text(const Case& whole, const Site& site) {
    if (site.path[0] > 0 && source_of_answer(whole.inputs[site.path[0]].call) == Field::Source::declared)
        return std::nullopt;
    return free_text(*site.domain, value_at(whole, site));
}

/// Marks every text that a sent one seems to come from. What the program cut off before it sent the text stays around
/// the mark, so that it cuts off the same again.
Case marked_by_likeness(Case base, const std::vector<std::string>& sent) {
    const std::vector<Site> sites = sites_of(base);
    // From the last, since changing a site removes those within it.
    for (auto site = sites.rbegin(); site != sites.rend(); ++site) {
        const std::optional<std::string> given = given_text(base, *site);
        if (!given || contains(*given, kSampleMark)) continue;
        for (const std::string& text : sent) {
            const std::size_t at = ascii_lower(*given).find(ascii_lower(text));
            const bool is_within_sent = !given->empty() && contains(ascii_lower(text), ascii_lower(*given));
            if (!is_within_sent && (at == std::string::npos || text.empty() != given->empty())) continue;
            std::string marked(kSampleMark);
            if (!is_within_sent) marked = std::string(*given).replace(at, text.size(), marked);
            value_at(base, *site) = as_text(*site->domain, marked);
            break;
        }
    }
    return base;
}

/// One text at a time, with the mark in its place, after it, before it, or where it last holds what was sent.
std::vector<Case> marked_singly(const Case& base, const std::string& sent) {
    const std::string mark(kSampleMark);
    std::vector<Case> cases;
    std::size_t sites = 0;
    for (const Site& site : sites_of(base)) {
        const std::optional<std::string> given = given_text(base, site);
        if (!given || ++sites > kMostSites) continue;
        std::vector<std::string> texts{mark, *given + mark, mark + *given};
        if (const std::size_t at = ascii_lower(*given).rfind(ascii_lower(sent)); at != std::string::npos)
            texts.push_back(std::string(*given).replace(at, sent.size(), mark));
        for (const std::string& text : texts) value_at(cases.emplace_back(base), site) = as_text(*site.domain, text);
    }
    return cases;
}

Arrival arrival_of(const std::vector<std::string>& sent) {
    const std::string probe = ascii_lower(std::string(kProbe));
    Arrival best = Arrival::no_call;
    for (const std::string& text : sent) {
        const std::string got = ascii_lower(text);
        best = std::max(best, got == probe           ? Arrival::whole
                              : contains(got, probe) ? Arrival::within_more
                                                     : Arrival::changed);
    }
    return best;
}

}  // namespace

Case with_sample_marked(const Case& base, const std::vector<std::string>& sent, const SendText& send) {
    Case best = marked_by_likeness(base, sent);
    Arrival arrival = arrival_of(send(best, std::string(kProbe)));
    if (arrival == Arrival::no_call) best = base;
    for (const Case& candidate : marked_singly(base, sent.front())) {
        if (arrival == Arrival::whole) break;
        const Arrival own = arrival_of(send(candidate, std::string(kProbe)));
        if (own <= std::max(arrival, Arrival::changed)) continue;
        best = candidate;
        arrival = own;
    }
    return best;
}

}  // namespace mlassay
