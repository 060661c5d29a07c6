#include <fmt/ranges.h>

#include <cmath>

#include "base/text.h"
#include "judge/kinds.h"
#include "judge/line_fix.h"
#include "model/display.h"

namespace mlassay {
namespace {

constexpr double kBoundless = 1e100;

using Maybe = std::optional<Finding>;
using Changes = std::vector<std::pair<Json, Json>>;

Finding dead(const Evidence& evidence, const Spot& spot, const std::string& cause, std::string message, Fix fix = {}) {
    Finding finding = start_clause_finding(evidence, kDeadBranch, spot, cause);
    finding.title = "a condition in " + finding.frame.function + " that no answer can change";
    finding.message = std::move(message);
    finding.fix = std::move(fix);
    return finding;
}

/// Testing for both spellings is caution, not a slip.
bool is_tested_too(const ClauseFacts& facts, const std::string& spelling) {
    return std::ranges::any_of(*facts.siblings, [&](const Clause& other) {
        const bool is_beside = &other == facts.clause ||
                               (other.spot.place == facts.clause->spot.place && other.subject == facts.clause->subject);
        return is_beside && !other.tests.empty() && has(other.tests[0].constants, spelling);
    });
}

std::string listed(const Changes& changes, bool new_ones) {
    std::vector<std::string> texts;
    for (const auto& [old, fresh] : changes) texts.push_back(python_literal(new_ones ? fresh : old));
    return fmt::format("{}", fmt::join(texts, ", "));
}

Maybe wrong_letter_case(const Evidence& evidence, const ClauseFacts& facts) {
    const Clause::Test& test = facts.clause->tests[0];
    if (facts.letter_case.size() != 1 || test.op[0] == '<' || test.op[0] == '>') return std::nullopt;
    const bool is_lower = facts.letter_case[0] == "lower";
    Changes changes;
    for (const Json& constant : test.constants) {
        if (!constant.is_string()) return std::nullopt;
        const std::string fitting = is_lower ? ascii_lower(constant) : ascii_upper(constant);
        if (constant != fitting && !is_tested_too(facts, fitting)) changes.emplace_back(constant, fitting);
    }
    if (changes.empty() || (changes.size() == test.constants.size() && facts.results.contains(true)))
        return std::nullopt;
    return dead(evidence, facts.clause->spot, listed(changes, false),
                fmt::format("{} can never match, because the text has been put in {} case", listed(changes, false),
                            facts.letter_case[0]),
                replace_constants(evidence, facts.clause->spot, changes));
}

Maybe misspelled_label(const Evidence& evidence, const ClauseFacts& facts) {
    const Clause::Test& test = facts.clause->tests[0];
    Changes changes;
    for (std::size_t i = 0; i < test.constants.size(); ++i) {
        if (is_misspelled_label(facts, i) && !is_tested_too(facts, facts.matches->spellings[i]))
            changes.emplace_back(test.constants[i], facts.matches->spellings[i]);
    }
    if (changes.empty()) return std::nullopt;
    return dead(evidence, facts.clause->spot, listed(changes, false),
                fmt::format("{} can never match, because {} spells it {}", listed(changes, false), facts.call->method,
                            listed(changes, true)),
                replace_constants(evidence, facts.clause->spot, changes));
}

/// The labels that hold the text: first as one of their synonyms, as in "tabby, tabby cat", and then as a word.
std::vector<std::string> labels_around(const Vocabulary& vocabulary, const std::string& text) {
    std::vector<std::string> labels;
    for (const std::string gap : {", ", " "}) {
        for (const Vocabulary::Entry& entry : vocabulary.entries()) {
            if (entry.word.starts_with('/')) continue;  // a category's words are those of its whole path
            const std::string label = gap == " " ? replace_all(replace_all(entry.word, ",", ""), "-", " ") : entry.word;
            if (contains(ascii_lower(fmt::format("{0}{1}{0}", gap, label)),
                         ascii_lower(fmt::format("{0}{1}{0}", gap, text))) &&
                !has(labels, entry.word))
                labels.push_back(entry.word);
        }
    }
    return labels;
}

/// The values are those of an enum, or of a closed vocabulary.
Maybe outside_closed_list(const Evidence& evidence, const ClauseFacts& facts) {
    const bool is_closed =
        facts.has_one_source && facts.matches && (facts.matches->is_enum || facts.vocabulary->is_exact());
    if (!is_closed || has(facts.matches->met, true) || facts.results.contains(true)) return std::nullopt;
    const Json& constant = facts.clause->tests[0].constants[0];
    std::string message = fmt::format("no `{}` that {} can give meets this test", facts.field, facts.call->method);
    Fix fix;
    if (facts.matches->is_enum && facts.matches->is_unchanged && constant.is_string()) {
        message += ": it is a member of an enum, so compare its `.name`";
    } else if (!facts.matches->is_enum && constant.is_string()) {
        constexpr std::size_t kShown = 5;
        std::vector<std::string> labels = labels_around(*facts.vocabulary, constant);
        if (!labels.empty() && facts.matches->is_unchanged && facts.clause->tests[0].op == "==")
            fix = replace_constants(evidence, facts.clause->spot, {{constant, labels[0]}});
        labels.resize(std::min(labels.size(), kShown));
        for (std::string& label : labels) label = python_literal(label);
        if (labels.empty()) labels = nearest_labels(*facts.vocabulary, constant);
        message += fmt::format(": the nearest {} {}", labels.size() == 1 ? "is" : "are", fmt::join(labels, ", "));
    }
    return dead(evidence, facts.clause->spot, to_text(constant), message, fix);
}

/// A share, held against a percentage that the request keeps above it. A threshold that merely repeats the request's
/// is caution, so the request proves nothing else.
Maybe share_for_percentage(const Evidence& evidence, const ClauseFacts& facts) {
    if (!facts.has_one_source || !facts.interval || facts.results.size() > 1 || facts.least_asked <= 1 ||
        facts.interval->min != 0 || facts.interval->max != 100)
        return std::nullopt;
    Changes changes;
    for (const Clause::Test& test : facts.clause->tests) {
        for (const Json& constant : test.constants) {
            if (!constant.is_number() || constant <= 0 || constant > 1) return std::nullopt;
            const double percentage = std::round(constant.get<double>() * 1e6) / 1e4;
            changes.emplace_back(
                constant, percentage == std::floor(percentage) ? Json(std::lround(percentage)) : Json(percentage));
        }
    }
    const bool holds = can_be(*facts.clause, true, {facts.least_asked, 100});
    return dead(evidence, facts.clause->spot, "range",
                fmt::format("this is {} true: {} gives `{}` as a percentage, and with this request at least {:g}",
                            holds == facts.clause->negated ? "never" : "always", facts.call->method, facts.field,
                            facts.least_asked),
                replace_constants(evidence, facts.clause->spot, changes));
}

Maybe out_of_range(const Evidence& evidence, const ClauseFacts& facts) {
    if (!facts.has_one_source || !facts.interval || facts.results.size() > 1) return std::nullopt;
    const Interval range = *facts.interval;
    const bool never_holds = !can_be(*facts.clause, true, range);
    if (!never_holds && can_be(*facts.clause, false, range)) return std::nullopt;
    Changes changes;
    bool is_outside = false;
    for (const Clause::Test& test : facts.clause->tests) {
        for (const Json& constant : test.constants) {
            const double number = constant;
            is_outside |= number < range.min || number > range.max;
            if (std::abs(number) > 1 && std::abs(number) <= 100 && range.max == 1)
                changes.emplace_back(constant, std::round(number * 1e4) / 1e6);
        }
    }
    // `0 <= score <= 1` only spells the range out.
    if (!never_holds && !is_outside) return std::nullopt;
    return dead(evidence, facts.clause->spot, "range",
                fmt::format("this is {} true: with any `{}` that {} can give, the value {}",
                            never_holds != facts.clause->negated ? "never" : "always", facts.field, facts.call->method,
                            range.max > kBoundless ? fmt::format("is at least {:g}", range.min)
                                                   : fmt::format("lies between {:g} and {:g}", range.min, range.max)),
                replace_constants(evidence, facts.clause->spot, changes));
}

Maybe shadowed(const Evidence& evidence, const ClauseFacts& facts) {
    // A list may contain "category" without containing "cat".
    const bool may_be_list = facts.clause->tests[0].op == "contains" && !facts.is_on_text;
    const Clause* earlier =
        facts.results.contains(true) || may_be_list ? nullptr : shadowing_clause(*facts.clause, *facts.siblings);
    if (earlier == nullptr || facts.clause->negated) return std::nullopt;
    return dead(evidence, facts.clause->spot, "shadowed",
                fmt::format("this is never true: the test in line {} has dealt with every such value",
                            earlier->spot.place.line));
}

}  // namespace

Finding always_true_finding(const Evidence& evidence, const Clause& sibling, const Clause& slip) {
    const Spot& own = sibling.spot;
    const std::string before = evidence.source_line(own.place).substr(static_cast<std::size_t>(own.column));
    const std::size_t equals = before.find("==");
    const bool is_plain = own.place == slip.spot.place && equals != std::string::npos &&
                          own.column + static_cast<int>(equals) < slip.spot.column;
    return dead(
        evidence, slip.spot, slip.always,
        fmt::format("{} is compared with nothing, and a text alone is always true", python_literal(slip.always)),
        is_plain ? insert_text(evidence, slip.spot, before.substr(0, equals + 2) + " ") : Fix{});
}

bool is_misspelled_label(const ClauseFacts& facts, std::size_t constant) {
    if (!facts.has_one_source || !facts.matches || !facts.vocabulary || facts.matches->met[constant]) return false;
    const Json& written = facts.clause->tests[0].constants[constant];
    const std::string& spelling = facts.matches->spellings[constant];
    if (spelling.empty() || !written.is_string() || facts.clause->tests[0].op == "endswith") return false;
    if (facts.vocabulary->is_exact()) return true;
    // Only the first letter is certain: the service has been seen to capitalise later words too.
    const char first = written.get<std::string>()[0];
    const bool is_whole = facts.clause->tests[0].op != "contains" || !facts.is_on_text;
    return member(facts.call->settings, "capitalised") == true && is_whole && first >= 'a' && first <= 'z' &&
           spelling[0] != first;
}

std::optional<Finding> dead_branch_finding(const Evidence& evidence, const ClauseFacts& facts) {
    for (const auto proof :
         {wrong_letter_case, misspelled_label, outside_closed_list, share_for_percentage, out_of_range, shadowed}) {
        const bool is_safeguard = facts.clause->defensive && proof != wrong_letter_case && proof != misspelled_label;
        if (Maybe finding = is_safeguard ? std::nullopt : proof(evidence, facts)) return finding;
    }
    return std::nullopt;
}

}  // namespace mlassay
