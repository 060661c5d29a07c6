#include "media/picture_search.h"

#include <deque>

#include "base/error.h"
#include "base/text.h"
#include "media/formats.h"
#include "media/picture.h"
#include "media/wikimedia.h"
#include "media/wording.h"

namespace mlassay {
namespace {

// Openverse gives no more than this without a key.
constexpr int kPageSize = 20;
constexpr int kMostPages = 12;
// After so many useless results in a row, the rest won't be better.
constexpr int kMostMisses = 20;

struct Hit {
    std::string address;
    std::string page;
    std::string licence;
    std::string author;
};

/// The results for one phrase, as far as they have been asked for.
struct Search {
    std::string phrase;
    std::deque<Hit> hits;
    int pages = 0;
    Query continuation;
    bool has_more = true;
};

using NextPage = void (*)(WebClient&, Search&, const SizeLimits&);

void next_from_openverse(WebClient& web, Search& search, const SizeLimits& limits) {
    const std::string licences = "by,by-sa,cc0,pdm";
    const Query query{{"q", search.phrase},
                      {"license", licences},
                      {"extension", "jpg,jpeg,png"},
                      {"page_size", std::to_string(kPageSize)},
                      {"page", std::to_string(search.pages)}};
    const Json reply = web.get_json(with_query("https://api.openverse.org/v1/images/", query),
                                    {"Openverse", "given for each result"}, {"results"});
    for (const Json& result : member(reply, "results")) {
        const std::string licence = text_member(result, "license");
        const double pixels = member_or(result, "width", 0.0) * member_or(result, "height", 0.0);
        const bool is_too_large = pixels > static_cast<double>(limits.picture.amount()) ||
                                  member_or(result, "filesize", 0.0) > static_cast<double>(limits.file.amount());
        if (!has(split(licences, ','), licence) || is_too_large || member_or(result, "mature", false)) continue;
        const std::string name = (licence.starts_with("by") ? "CC " : "") + ascii_upper(licence);
        search.hits.push_back({text_member(result, "url"), text_member(result, "foreign_landing_url"),
                               name + ' ' + text_member(result, "license_version"), text_member(result, "creator")});
    }
    search.has_more = !member(reply, "results").empty() && search.pages < member_or(reply, "page_count", 0);
}

bool is_free(const std::string& licence) {
    const std::string name = plain_words(licence) + ' ';
    if (name.starts_with("cc by ")) return !contains_any(name, {" nc ", " nd "});
    return name.starts_with("cc0 ") || name.starts_with("public domain ") || name.starts_with("pd ");
}

std::string without_tags(std::string_view html) {
    std::string text;
    bool is_in_tag = false;
    for (const char letter : html) {
        if (letter == '<') is_in_tag = true;
        if (!is_in_tag) text += letter;
        if (letter == '>') is_in_tag = false;
    }
    return abbreviate(trim(text), 120);
}

void next_from_commons(WebClient& web, Search& search, const SizeLimits& /*limits*/) {
    const Query query{{"generator", "search"},
                      {"gsrsearch", search.phrase + " filetype:bitmap"},
                      {"gsrnamespace", "6"},  // files
                      {"gsrlimit", "50"},
                      {"prop", "imageinfo"},
                      {"iiprop", "url|extmetadata"},
                      {"iiextmetadatafilter", "LicenseShortName|Artist"},
                      {"iiurlwidth", "960"}};  // one of the widths that it keeps ready, and a JPEG also for a TIFF
    const Json reply = query_wiki(web, "commons.wikimedia.org", query, search.continuation);
    for (const Json& page : pages_of(reply)) {
        for (const Json& info : member(page, "imageinfo")) {
            const auto about = [&](const char* key) {
                return text_member(member(member(info, "extmetadata"), key), "value");
            };
            if (!is_free(about("LicenseShortName"))) continue;
            search.hits.push_back({member_or(info, "thumburl", text_member(info, "url")),
                                   text_member(info, "descriptionurl"), about("LicenseShortName"),
                                   without_tags(about("Artist"))});
        }
    }
    search.has_more = !search.continuation.empty();
}

void check_picture(std::string_view bytes, const SizeLimit& largest) {
    if (!is_one_of(check_format(bytes, largest).extension, {".jpg", ".png"})) throw Error("it is neither JPEG nor PNG");
    decode_picture(bytes, largest);
}

Sample fetch(Workshop& shop, WebClient& web, const Hit& hit, Sample sample) {
    sample.name = hit.page.empty() ? hit.address : hit.page;
    sample.licence = std::string(trim(hit.licence)) + (hit.author.empty() ? "" : ", by " + hit.author);
    const SizeLimit& largest = shop.settings().limits.picture;
    const std::string bytes = web.get(hit.address, {sample.name, sample.licence},
                                      [&](std::string_view body) { check_picture(body, largest); });
    return shop.with_file(std::move(sample), bytes, check_format(bytes, largest).extension);
}

void gather(Workshop& shop, WebClient& web, NextPage next_page, std::deque<Search> turns, const Sample& like,
            Basket& basket) {
    const std::size_t room = basket.room();
    std::set<std::string> tried;
    std::string failure;
    int misses = 0;
    while (!turns.empty() && !basket.is_full() && misses < kMostMisses) {
        shop.throw_if_cancelled();
        Search search = std::move(turns.front());
        turns.pop_front();
        while (search.hits.empty() && search.has_more && ++search.pages <= kMostPages)
            next_page(web, search, shop.settings().limits);
        if (search.hits.empty()) continue;
        try {
            if (tried.insert(search.hits.front().address).second)
                misses = basket.add(fetch(shop, web, search.hits.front(), like)) ? 0 : misses + 1;
        } catch (const Error& error) {  // dead links are common
            failure = error.what();
            ++misses;
        }
        search.hits.pop_front();
        turns.push_back(std::move(search));
    }
    if (!failure.empty() && (misses == kMostMisses || basket.room() == room))
        throw Error("its pictures can't be downloaded: {}", failure);
}

}  // namespace

void search_pictures(Workshop& shop, const std::vector<std::string>& phrases, const std::string& label,
                     Basket& basket) {
    std::deque<Search> searches;
    for (const std::string& phrase : phrases) {
        if (std::string words = plain_words(phrase); !words.empty()) searches.push_back({std::move(words)});
    }
    const auto search_in = [&](const std::string& source, NextPage next_page) {
        shop.online(source, [&](WebClient& web) {
            gather(shop, web, next_page, searches, {.label = label, .source = source}, basket);
        });
    };
    search_in("Openverse", next_from_openverse);
    search_in("Wikimedia Commons", next_from_commons);
}

}  // namespace mlassay
