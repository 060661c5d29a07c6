#include "judge/answer_conditions.h"

#include "base/text.h"
#include "judge/kinds.h"
#include "model/protocol.h"

namespace mlassay {
namespace {

bool is_answer(const std::string& input) { return !input.starts_with("0/"); }

std::optional<ClauseFacts::Matches> match_constants(const ClauseFacts& facts, std::size_t condition,
                                                    const Study& study) {
    const Clause::Test& test = facts.clause->tests[0];
    Json candidates = Json::array();
    if (facts.vocabulary) {
        for (const Vocabulary::Entry& entry : facts.vocabulary->entries()) candidates.push_back(entry.word);
        for (const Json& constant : test.constants) {
            if (!constant.is_string() || !facts.vocabulary->is_sample()) continue;
            for (const std::string& word : facts.vocabulary->matching(constant.get<std::string>()))
                candidates.push_back(word);
        }
    }
    const Json reply = study(as_message(MatchRequest{condition, std::move(candidates), test.op, test.constants}));
    if (!reply.contains("met") || (!facts.vocabulary && reply.at("is_enum") == false)) return std::nullopt;
    return ClauseFacts::Matches{reply.at("is_enum"), reply.at("is_unchanged"), reply.at("met"), reply.at("spellings")};
}

/// The labels that a program hands to a zero-shot classifier may be one of its arguments.
bool has_made_up_labels(const ClauseFacts& facts, const Target& target) {
    if (!facts.vocabulary || facts.call == nullptr || member(facts.call->settings, "own_labels") != true) return false;
    return std::ranges::any_of(facts.vocabulary->entries(), [&](const Vocabulary::Entry& entry) {
        return std::ranges::find(target.literals, Atom(entry.word), &Literal::value) == target.literals.end();
    });
}

/// As in `label == "POSITIVE" or label == "LABEL_1"`, which serves two checkpoints or two makers.
bool has_live_alternative(const ClauseFacts& facts, const std::map<Spot, ClauseFacts>& all) {
    if (facts.call == nullptr || facts.call->question == facts.call->name || !facts.vocabulary ||
        !facts.vocabulary->is_exact())
        return false;
    const Json& constant = facts.clause->tests[0].constants[0];
    if (!facts.is_option && !(constant.is_string() && ascii_upper(constant).starts_with("LABEL_"))) return false;
    return std::ranges::any_of(all, [&](const auto& entry) {
        const ClauseFacts& other = entry.second;
        return other.clause != facts.clause && other.clause->spot.place == facts.clause->spot.place &&
               other.source == facts.source && other.matches && has(other.matches->met, true);
    });
}

}  // namespace

void AnswerConditions::observe(const Case& ran, const Trace& trace, const Study& study) {
    if (!ran.has_answers()) return;
    for (const auto& [spot, outcome] : trace.clauses) {
        outcomes_[spot].insert(outcome);
        clauses_of(spot.place.file, study);
    }
    for (std::size_t i = 0; i < trace.conditions.size(); ++i) {
        const Condition& condition = trace.conditions[i];
        if (condition.kind != "test" || std::ranges::none_of(condition.inputs, is_answer)) continue;
        const std::vector<Clause>& clauses = clauses_of(condition.spot.place.file, study);
        const auto clause = std::ranges::find(clauses, condition.spot, &Clause::spot);
        if (clause == clauses.end() || clause->tests.empty()) continue;

        const auto [entry, is_new] = facts_.emplace(condition.spot, ClauseFacts{&*clause, &clauses});
        ClauseFacts& facts = entry->second;
        if (is_new) facts.letter_case = condition.letter_case;
        std::erase_if(facts.letter_case,
                      [&](const std::string& letter_case) { return !has(condition.letter_case, letter_case); });
        if (clause->tests.size() == 1) facts.results.insert(condition.positive);
        facts.is_on_text &= condition.is_on_text;
        learn_source(facts, ran, condition);
        const bool is_listable = facts.vocabulary || (facts.has_one_source && !facts.interval && !condition.expression);
        if (is_new && facts.has_one_source && is_listable && clause->tests.size() == 1)
            facts.matches = match_constants(facts, i, study);
    }
}

void AnswerConditions::learn_source(ClauseFacts& facts, const Case& ran, const Condition& condition) const {
    facts.has_one_source &= condition.is_exact;
    for (const std::string& input : condition.inputs) {
        const std::optional<Site> site = is_answer(input) ? find_input(ran, input) : std::nullopt;
        const ServiceCall* call = site ? catalogue_.call_named(ran.inputs[site->path[0]].call) : nullptr;
        if (call == nullptr) {
            facts.has_one_source = false;
            continue;
        }
        const std::string source = call->question + " " + site->name;
        facts.has_one_source &= facts.source.empty() || facts.source == source;
        facts.source = source;
        facts.field = site->name.empty() ? "answer" : site->name;
        facts.call = call;
        if (const auto* words = site->domain->as<Words>()) facts.vocabulary = words->vocabulary;
        if (const auto* floats = site->domain->as<Floats>()) facts.least_asked = floats->min;
        const Json& values = member(member(call->settings, "values"), site->name);
        if (values.is_array() && site->domain->as<Choice>() != nullptr && !facts.vocabulary) {
            std::vector<Vocabulary::Entry> entries;
            for (const Json& value : values) entries.push_back({value, ""});
            facts.vocabulary = std::make_shared<Vocabulary>(std::move(entries), false, true);
            facts.is_option = true;
        }
        const Json& range = member(member(call->settings, "ranges"), site->name);
        const bool has_range = condition.expression && range.is_array() && site->domain->as<List>() == nullptr;
        const std::optional<Interval> interval =
            has_range ? subject_interval(*condition.expression, {range.at(0), range.at(1)}) : std::nullopt;
        if (facts.interval &&
            (!interval || interval->min != facts.interval->min || interval->max != facts.interval->max))
            facts.has_one_source = false;
        facts.interval = interval;
    }
}

const std::vector<Clause>& AnswerConditions::clauses_of(const std::string& file, const Study& study) {
    if (!clauses_.contains(file)) {
        const Json reply =
            index_.outline(file) != nullptr ? study(as_message(ClausesRequest{index_.root() / file})) : Json();
        clauses_[file] = read_clauses(file, reply);
    }
    return clauses_.at(file);
}

/// A proof over an answer's values holds only if no other value can reach the clause.
bool AnswerConditions::sees_every_subject(const ClauseFacts& facts, const Evidence& evidence,
                                          const std::set<Place>& uncovered) const {
    const Place& place = facts.clause->spot.place;
    const Function* function = evidence.function_of(place);
    if (function == nullptr || has_made_up_labels(facts, evidence.target)) return false;
    const Clause& clause = *facts.clause;
    const bool reads_field = has(clause.attributes, ascii_lower(replace_all(facts.field, "_", "")));
    const auto meets_it = [&](const Json& literal) {
        return !facts.results.contains(tests_hold(clause, literal)) &&
               literal.is_string() == clause.tests[0].constants[0].is_string();
    };
    const auto is_compared = [&](const Json& literal) {
        return literal.is_string() && has(clause.tests[0].constants, literal);
    };
    if (!reads_field &&
        (std::ranges::any_of(clause.produced, meets_it) || std::ranges::any_of(clause.produced, is_compared)))
        return false;
    // It came out true, which no answer could have brought about.
    if (facts.matches && !has(facts.matches->met, true) && facts.results.contains(true)) return false;
    const auto may_set_it = [&](const Place& branch) {
        const auto is_clause = [&](const auto& entry) {
            return entry.first.place == branch && entry.second.results.size() == 1;
        };
        return branch.file == place.file && branch.line < place.line && function->lines.holds(branch.line) &&
               std::ranges::none_of(facts_, is_clause);
    };
    if (facts.clause->reassigned && std::ranges::any_of(uncovered, may_set_it)) return false;
    if (!facts.clause->from_parameter) return true;
    std::size_t callers = 0;
    for (const auto& [file, outline] : index_.outlines()) {
        for (const Function& other : outline.functions) {
            const auto names_it = [&](const std::string& name) { return last_part(name) == last_part(function->name); };
            callers += std::ranges::any_of(other.mentions.references, names_it) ? 1 : 0;
        }
    }
    return callers <= 1;
}

std::vector<Finding> AnswerConditions::findings(const Evidence& evidence, const std::set<Place>& uncovered) const {
    std::vector<Finding> found;
    for (const auto& [file, clauses] : clauses_) {
        for (const Clause& slip : clauses) {
            if (slip.always.empty()) continue;
            // A text in first place keeps the clause beside it from ever being tested.
            const Clause& sibling = clauses.at(slip.sibling);
            const bool hides_it = slip.spot < sibling.spot && outcomes_.contains(slip.spot);
            if (hides_it || facts_.contains(sibling.spot))
                found.push_back(always_true_finding(evidence, sibling, slip));
        }
    }
    for (auto [spot, facts] : facts_) {
        if (outcomes_.contains(spot)) {
            for (const bool outcome : outcomes_.at(spot)) facts.results.insert(outcome != facts.clause->negated);
        }
        if (!sees_every_subject(facts, evidence, uncovered) || has_live_alternative(facts, facts_)) {
            facts.has_one_source = false;
            facts.letter_case.clear();
        }
        if (std::optional<Finding> finding = dead_branch_finding(evidence, facts)) found.push_back(std::move(*finding));
        if (std::optional<Finding> finding = unknown_label_finding(evidence, facts))
            found.push_back(std::move(*finding));
    }
    return found;
}

}  // namespace mlassay
