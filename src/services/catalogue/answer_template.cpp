#include "services/catalogue/answer_template.h"

#include <set>

#include "base/text.h"
#include "model/constraint.h"
#include "services/call/asked.h"
#include "services/chat/chat_reply.h"

namespace mlassay {
namespace {

/// Gives the fact for a part of the template that needs one.
using FactSource = std::function<Json(const Json& part)>;

Json fill(const Json& part, const FactSource& fact_for) {
    if (!part.is_structured() || member(part, "kind") == "fixed") return part;
    if (part.contains("asked")) return fact_for(part);
    if (member(part, "kind") == "reply") return reply_constraint(part, fact_for(part));
    if (part.contains("when") && fact_for(part.at("when")) == false) return {{"kind", "absent"}};
    Json filled = part;
    if (filled.is_object()) filled.erase("when");
    for (Json& inner : filled) inner = fill(inner, fact_for);
    return filled;
}

bool is_asked_for(const Json& condition, const Json& request) {
    const Json& found = member_at(request, condition.at("at"));
    const Json& given = found.is_null() ? member(condition, "default") : found;
    const Json& wanted = condition.at("has");
    return std::any_of(wanted.begin(), wanted.end(),
                       [&](const Json& one) { return given.is_array() ? has(given, one) : given == one; });
}

Json read_fact(const Json& part, const Json& request) {
    if (part.contains("has")) return is_asked_for(part, request);
    if (!part.contains("asked")) return reply_wishes(part, request);
    const Json& given = member_at(request, part.at("asked"));
    const Json& usual = member(part, "default");
    if (!usual.is_number()) return given.is_null() ? usual : given;
    if (!given.is_number()) return usual;
    if (part.contains("most") && given > part.at("most")) return part.at("most");
    return given < 0 ? Json(0) : given;
}

/// What the fields of each name can be, in all the places where the name stands.
class TemplateLimits {
public:
    void add(const Json& constraint, const std::string& name) {
        const std::string kind = text_member(constraint, "kind");
        if (member(constraint, "open") == true) open_.insert(name);
        if (constraint.is_null() || is_one_of(kind, {"null", "absent"})) return;
        if (constraint.is_string()) {
            values_[name].push_back(constraint);
        } else if (kind == "enum") {
            for (const std::string& word : split_words(text_member(constraint, "names"))) values_[name].push_back(word);
        } else if (kind == "object") {
            for (const Json& pair : constraint.at("fields")) add(pair.at(1), pair.at(0));
        } else if (is_one_of(kind, {"lists", "optional"})) {
            add(member(constraint, "element"), name);
        } else if (is_one_of(kind, {"froms", "anys", "tuples"})) {
            for (const Json& one : member(constraint, kind == "froms" ? "elements" : "members")) add(one, name);
            for (const Json& one : member(constraint, "documented")) add(one, name);
        } else if (is_one_of(kind, {"ints", "floats"})) {
            add_range(
                member_or(constraint, "range", Json::array({member(constraint, "min"), member(constraint, "max")})),
                name);
        } else {
            open_.insert(name);
        }
    }

    void write(Json& settings) const {
        settings["ranges"] = settings["values"] = Json::object();
        for (const auto& [name, range] : ranges_) {
            if (!open_.contains(name) && !values_.contains(name)) settings["ranges"][name] = range;
        }
        for (const auto& [name, values] : values_) {
            if (!open_.contains(name) && !ranges_.contains(name)) settings["values"][name] = values;
        }
    }

private:
    void add_range(const Json& range, const std::string& name) {
        if (!range.at(0).is_number() || !range.at(1).is_number()) {
            open_.insert(name);
            return;
        }
        Json& known = ranges_.emplace(name, range).first->second;
        known = Json::array({std::min(known[0], range[0]), std::max(known[1], range[1])});
    }

    std::map<std::string, Json> ranges_;
    std::map<std::string, Json> values_;
    std::set<std::string> open_;
};

}  // namespace

Json facts_of(const Json& answer, const Json& request) {
    Json facts = Json::array();
    fill(answer, [&](const Json& part) { return facts.emplace_back(read_fact(part, request)); });
    return facts;
}

void settle_answers(ServiceCall& call, const Json& facts) {
    std::size_t next = 0;
    const Json constraint = fill(call.settings.at("answer"), [&](const Json&) { return facts.at(next++); });
    ConstraintContext context;
    context.vocabulary = [&](const std::string&) { return call.vocabulary; };
    call.answers = parse_constraint(constraint, place_of(call.settings), context);
    if (call.is_googles) return;  // its file lists them
    TemplateLimits limits;
    limits.add(constraint, "");
    limits.write(call.settings);
}

}  // namespace mlassay
