#include "services/assemble.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "model/recipe.h"
#include "services/recognised_text.h"

namespace mlassay {
namespace {

std::string id_of(const std::string& word, const Vocabulary& vocabulary) {
    const std::optional<std::size_t> position = vocabulary.position(word);
    if (position && !vocabulary.entries()[*position].id.empty()) return vocabulary.entries()[*position].id;
    return fmt::format("/m/0{:05x}", hash_text(word) & 0xFFFFFU);
}

/// The best first, and no more than were asked for.
Json ranked_labels(const ServiceCall& call, Json labels, std::size_t limit) {
    auto& ranked = labels.get_ref<Json::array_t&>();
    std::ranges::stable_sort(ranked, std::greater<>(),
                             [](const Json& label) { return label.at("score").get<double>(); });
    ranked.resize(std::min(ranked.size(), limit > 0 ? limit : call.settings.at("default_limit").get<std::size_t>()));
    if (ranked.empty()) return Json::object();
    for (Json& label : ranked) {
        label["mid"] = id_of(label.at("description"), *call.vocabulary);
        for (Json& field : label) {
            // The service prints a 32-bit float with as few digits as tell it apart.
            if (field.is_number_float()) field = std::stod(fmt::to_string(field.get<float>()));
        }
    }
    return {{call.settings.at("field"), std::move(labels)}};
}

}  // namespace

Json assemble_answer(const Service& service, const ServiceCall& call, const Value& value, std::size_t limit) {
    Json drawn = make_recipe(*call.answers, value).value_or(Json());
    if (drawn.is_null()) return service.failure;
    const std::string method = call.settings.at("assemble");
    if (method == "ranked_labels") return ranked_labels(call, std::move(drawn), limit);
    if (method == "recognised_text") return recognised_text(drawn);
    throw Error("the catalogue's {} has an unknown way to assemble an answer: {}", call.name, method);
}

}  // namespace mlassay
