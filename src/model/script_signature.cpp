#include "model/script_signature.h"

#include "model/display.h"

namespace mlassay {

Signature script_signature(const Target& target, const Json& options) {
    Record call{{}, CallForm{.name = target.module.name}};
    for (const Json& option : options) {
        Choice choice;
        for (const Json& value : option.at("values")) choice.options.push_back({value, python_literal(value)});
        call.fields.push_back({option.at("name"), make_domain(std::move(choice)), Field::Role::plain,
                               option.at("is_declared") ? Field::Source::declared : Field::Source::media});
    }
    return {.domain = make_domain(std::move(call))};
}

}  // namespace mlassay
