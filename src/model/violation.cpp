#include "model/violation.h"

#include "model/constraint.h"

namespace mlassay {

Violation read_violation(const Json& fact) {
    Violation violation{.check = fact.at("check"),
                        .place = place_of(fact),
                        .function = fact.at("function"),
                        .message = fact.at("message"),
                        .subject = fact.at("subject"),
                        .owner = text_member(fact, "owner"),
                        .scale = member_or(fact, "scale", 0.0),
                        .influence = member(fact, "influence"),
                        .variation = text_member(fact, "variation"),
                        .way = text_member(fact, "way"),
                        .exception = text_member(fact, "exception")};
    for (const Json& run : fact.at("runs")) violation.runs.emplace_back(run.at(0), run.at(1));
    if (fact.contains("difference")) violation.difference = fact.at("difference").get<double>();
    if (const Json& repair = fact.at("repair"); !repair.is_null())
        violation.repair = {place_of(repair), repair.at("text"), repair.at("is_new")};
    return violation;
}

}  // namespace mlassay
