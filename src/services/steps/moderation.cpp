#include "services/steps/moderation.h"

#include "base/text.h"
#include "services/call/drawn.h"

namespace mlassay {

void spread_categories(Json& node, const Json& step, const Asked& /*asked*/) {
    constexpr double kFaint = 0.0001;
    constexpr double kFlaggedFrom = 0.5;
    const std::string chosen = text_in(node.at("category"));
    const Json score = node.at("score");
    const bool is_flagged = number_in(score) >= kFlaggedFrom;
    node = Json{{"flagged", is_flagged}};
    for (const std::string& name : split_words(text_member(step, "categories"))) {
        node["categories"][name] = is_flagged && name == chosen;
        node["category_scores"][name] = name == chosen ? score : Json(kFaint);
        node["category_applied_input_types"][name] = Json::array({"text"});
    }
}

}  // namespace mlassay
