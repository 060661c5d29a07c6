#include "media/wikimedia.h"

#include <fmt/ranges.h>

#include <span>

#include "base/text.h"
#include "media/wording.h"

namespace mlassay {
namespace {

constexpr const char* kWikipedia = "en.wikipedia.org";
constexpr int kMostWikiPages = 10;
constexpr std::size_t kExtractsAtOnce = 20;      // the API's limit
constexpr std::size_t kFewestArticleWords = 30;  // Google classifies no text of under 20

std::string api_address(const std::string& host, Query query) {
    query["format"] = "json";
    return with_query("https://" + host + "/w/api.php", query);
}

std::vector<Sample> introductions(WebClient& web, std::span<const std::string> titles, const std::string& label) {
    const Query query{{"prop", "extracts"},
                      {"exintro", "1"},
                      {"explaintext", "1"},
                      {"titles", fmt::format("{}", fmt::join(titles, "|"))}};
    std::vector<Json> pages;
    Query continuation;
    for (std::size_t turn = 0; turn == 0 || (!continuation.empty() && turn < titles.size()); ++turn) {
        for (Json& page : pages_of(query_wiki(web, kWikipedia, query, continuation))) pages.push_back(std::move(page));
    }
    // They come in the order of their ids.
    std::ranges::stable_sort(pages, {},
                             [&](const Json& page) { return std::ranges::find(titles, text_member(page, "title")); });
    std::vector<Sample> samples;
    for (const Json& page : pages) {
        const std::string text(trim(text_member(page, "extract")));
        if (split_words(text).size() < kFewestArticleWords || contains(text, "may refer to")) continue;
        const std::string title = escape_for_address(replace_all(text_member(page, "title"), " ", "_"));
        samples.push_back(text_sample(label, text, fmt::format("https://{}/wiki/{}", kWikipedia, title),
                                      {"Wikipedia", "CC BY-SA 4.0"}));
    }
    return samples;
}

/// Only an item with that very name or alias, since the search also gives longer names that start with it.
std::string wikidata_item(WebClient& web, const std::string& label) {
    const Query query{{"action", "wbsearchentities"}, {"language", "en"}, {"search", ascii_lower(label)}};
    const Json reply = web.get_json(api_address("www.wikidata.org", query), {"Wikidata", "CC0"}, {"search"});
    for (const Json& item : member(reply, "search")) {
        std::string id = text_member(item, "id");
        const bool is_item = id.starts_with('Q') && id.find_first_not_of("0123456789", 1) == std::string::npos;
        const bool is_named_so = plain_words(text_member(member(item, "match"), "text")) == plain_words(label);
        if (is_item && is_named_so && !contains(text_member(item, "description"), "disambiguation")) return id;
    }
    return "";
}

}  // namespace

Json query_wiki(WebClient& web, const std::string& host, Query query, Query& continuation) {
    query.insert({{"action", "query"}, {"formatversion", "2"}});
    query.insert(continuation.begin(), continuation.end());
    Json reply = web.get_json(api_address(host, query), {host, "CC BY-SA 4.0"}, {"query", "batchcomplete"});
    continuation.clear();
    for (const auto& [key, value] : member(reply, "continue").items())
        continuation[key] = value.is_string() ? value.get<std::string>() : to_text(value);
    return reply;
}

std::vector<Json> pages_of(const Json& reply) {
    const Json& listed = member(member(reply, "query"), "pages");
    std::vector<Json> pages(listed.begin(), listed.end());
    std::ranges::stable_sort(pages, {}, [](const Json& page) { return member_or(page, "index", 0); });
    return pages;
}

void search_wikipedia(WebClient& web, const std::string& phrase, const std::string& label, std::size_t most,
                      Basket& basket) {
    const Query query{{"list", "search"}, {"srsearch", plain_words(phrase)}, {"srprop", ""}, {"srlimit", "60"}};
    if (query.at("srsearch").empty()) return;
    std::size_t added = 0;
    const auto wants_more = [&] { return added < most && !basket.is_full(); };
    Query continuation;
    for (int page = 0; wants_more() && (page == 0 || !continuation.empty()) && page < kMostWikiPages; ++page) {
        const Json reply = query_wiki(web, kWikipedia, query, continuation);
        std::vector<std::string> titles;
        for (const Json& result : member(member(reply, "query"), "search"))
            titles.push_back(text_member(result, "title"));
        std::erase_if(titles, [](const std::string& title) { return title.starts_with("List of "); });
        for (std::size_t at = 0; at < titles.size() && wants_more(); at += kExtractsAtOnce) {
            const auto some = std::span(titles).subspan(at, std::min(kExtractsAtOnce, titles.size() - at));
            for (Sample& sample : introductions(web, some, label)) {
                if (wants_more() && basket.add(std::move(sample))) ++added;
            }
        }
    }
}

std::vector<std::string> wikidata_neighbours(WebClient& web, const std::string& label) {
    const std::string item = plain_words(label).empty() ? "" : wikidata_item(web, label);
    if (item.empty()) return {};
    // Subclass of, part of, has part, made from, has cause, has effect, said to be the same as.
    // "Made from" is followed only outwards, since millions of things are made from paper.
    const std::string sparql = fmt::format(
        "SELECT DISTINCT ?entityLabel WHERE {{ "
        "{{ wd:{0} wdt:P279|wdt:P361|wdt:P527|wdt:P186|wdt:P828|wdt:P1542|wdt:P460 ?entity }} UNION "
        "{{ ?entity wdt:P279|wdt:P361|wdt:P527|wdt:P828|wdt:P1542 wd:{0} }} "
        "?entity rdfs:label ?entityLabel FILTER(LANG(?entityLabel) = \"en\") }} LIMIT 1000",
        item);
    const Json reply =
        web.get_json(with_query("https://query.wikidata.org/sparql", {{"query", sparql}, {"format", "json"}}),
                     {"Wikidata", "CC0"}, {"results"});
    std::set<std::string> labels;
    for (const Json& row : member(member(reply, "results"), "bindings"))
        labels.insert(text_member(member(row, "entityLabel"), "value"));
    labels.erase("");
    return {labels.begin(), labels.end()};
}

}  // namespace mlassay
