#include "services/steps/vectors.h"

#include "base/hash.h"
#include "base/text.h"
#include "services/call/drawn.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostDimensions = 8192;

/// As the request says, or else by the first of the step's `sizes` whose text is in the model's name or the address.
std::optional<std::size_t> dimensions_for(const Json& step, const Asked& asked) {
    const Json& wanted = step.contains("size") ? asked.at(step.at("size")) : member(step, "size");
    if (wanted.is_number_unsigned() && wanted > 0) return std::min(wanted.get<std::size_t>(), kMostDimensions);
    const std::string model = to_text(asked.at("/model")) + to_text(asked.at("/http/url"));
    for (const Json& pair : member(step, "sizes")) {
        if (contains(model, pair.at(0).get<std::string>())) return pair.at(1).get<std::size_t>();
    }
    return std::nullopt;
}

}  // namespace

void make_vectors(Json& node, const Json& step, const Asked& asked) {
    const Json& inputs = asked.at(step.at("of"));
    const bool has_several = inputs.is_array() && !inputs.empty() && !inputs[0].is_number();
    const std::optional<std::size_t> dimensions = dimensions_for(step, asked);
    const auto describe = [&](Json& item, std::size_t number) {
        if (step.contains("index")) item[text_member(step, "index")] = number;
        Json& closeness = step.contains("field") ? item.at(text_member(step, "field")) : item;
        closeness = Json{{"vector_of", dimensions ? Json(*dimensions) : step.at("usual_size")},
                         {"closeness", closeness},
                         {"seed", hash_text(to_text(has_several ? inputs.at(number) : inputs)) & 0xFFFFU}};
        if (!dimensions) closeness["is_length_guessed"] = true;
    };
    if (!node.is_array()) return describe(node, 0);
    for (std::size_t i = 0; i < node.size(); ++i) describe(node[i], i);
}

}  // namespace mlassay
