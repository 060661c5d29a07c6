#pragma once

#include <string>
#include <vector>

#include "media/workshop.h"
#include "net/address.h"

namespace mlassay {

/// One page of a MediaWiki query. `continuation` starts empty, and is empty again after the last page.
Json query_wiki(WebClient& web, const std::string& host, Query query, Query& continuation);

/// In the order of the search, from either format of reply.
std::vector<Json> pages_of(const Json& reply);

/// Adds the introductions of the English Wikipedia's best articles for a phrase, at most `most` of them.
void search_wikipedia(WebClient& web, const std::string& phrase, const std::string& label, std::size_t most,
                      Basket& basket);

/// The English labels of the classes, parts, materials, causes and effects around Wikidata's item for a label.
std::vector<std::string> wikidata_neighbours(WebClient& web, const std::string& label);

}  // namespace mlassay
