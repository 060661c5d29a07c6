#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/domain.h"

namespace mlassay {

// While an answer is assembled, each drawn scalar and list is a node `{"$": value, "path": [...]}`, so that it
// keeps its origin wherever it is moved or copied. An origin is that node's other members, with a JSON pointer:
//   path      the `Site::path` of the drawn value
//   word      the scalar is `text.split()[word]` of the drawn text
//   embedded  the scalar holds the drawn text, with more around it
//   adjusted  a step moved the drawn number, to make it agree with others
//   most      the request's limit on the list's length
//   open      the service may give values here that the domain lacks, so the domain proves nothing

/// `path` leads to `value`, or is empty where no case holds it. The fields named in `open_fields` are marked `open`.
Json mark_origins(const Domain& domain, const Value& value, const std::vector<std::size_t>& path,
                  const Json& open_fields);

/// The value of a node, whether it is marked or not.
const Json& plain(const Json& node);
Json& plain(Json& node);

inline double number_in(const Json& node) { return plain(node).get<double>(); }
inline std::string text_in(const Json& node) { return plain(node).get<std::string>(); }

/// `node`'s origin, if it has one, around another value.
Json with_value(Json node, Json value);

/// The node for word `number` of a text node.
Json word_of(const Json& text, std::size_t number, const std::string& word);

/// The node for a text that spells `content` out. A pointer leads on through such a text, into its JSON.
Json as_json_text(const Json& content, const std::string& before = "", const std::string& after = "");

/// `{"answer": ..., "origins": [...]}`. A protocol buffer leaves its empty lists out.
Json split_origins(const Json& marked, bool is_protobuf = true);

}  // namespace mlassay
