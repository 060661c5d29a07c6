#include <fmt/ranges.h>

#include <array>
#include <cmath>

#include "base/text.h"
#include "judge/kinds/table.h"
#include "report/html_parts.h"
#include "report/markup.h"

namespace mlassay {
namespace {

std::string label_at(double x, double y, std::string_view anchor, std::string_view text, std::string_view tone = "") {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" class="{}">{}</text>)", x, y, anchor, tone,
                       escaped(text));
}

std::string line_between(double x1, double y1, double x2, double y2, std::string_view tone) {
    return fmt::format(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" class="{}"/>)", x1, y1, x2, y2, tone);
}

std::string figure(std::string_view kind, double width, double height, const std::string& drawing,
                   const std::string& caption) {
    return fmt::format(
        R"(<figure class="plot {0}"><svg role="img" aria-label="{0}" width="{1:.0f}" viewBox="0 0 {1:.0f} {2:.0f}">{3}</svg><figcaption>{4}</figcaption></figure>)",
        kind, width, height, drawing, caption);
}

/// One side of a rule's map. Each value that was tried has a slot.
class Axis {
public:
    Axis(const Json& cases, std::size_t index, double most_length) : index_(index) {
        constexpr double kWidestSlot = 22;
        if (index >= cases.at("variables").size()) return;
        variable_ = cases.at("variables").at(index);
        std::set<std::int64_t> values;
        for (const char* side : {"failing", "passing"}) {
            for (const Json& point : cases.at(side)) values.insert(point.at(index).get<std::int64_t>());
        }
        values_.assign(values.begin(), values.end());
        step_ = std::min(kWidestSlot, most_length / static_cast<double>(values_.size()));
    }

    [[nodiscard]] std::size_t slot_of(const Json& point) const {
        if (variable_.is_null()) return 0;
        return static_cast<std::size_t>(std::ranges::lower_bound(values_, point.at(index_).get<std::int64_t>()) -
                                        values_.begin());
    }

    [[nodiscard]] std::string label(std::size_t slot) const {
        const Json& options = member(variable_, "options");
        if (variable_.is_null()) return "";
        return options.empty() ? std::to_string(values_[slot])
                               : abbreviate(options.at(static_cast<std::size_t>(values_[slot])).get<std::string>(), 14);
    }

    [[nodiscard]] double label_width() const {
        constexpr double kLetter = 6.5;
        std::size_t longest = 0;
        for (std::size_t slot = 0; slot < slots(); ++slot) longest = std::max(longest, label(slot).size());
        return kLetter * static_cast<double>(longest + 1);
    }

    /// So that every option has its name.
    void widen_for_names() {
        if (!member(variable_, "options").empty()) step_ = std::max(step_, label_width());
    }

    /// How many slots a label of this size takes.
    [[nodiscard]] std::size_t stride(double size) const {
        return static_cast<std::size_t>(std::max(1.0, std::ceil(size / step_)));
    }
    [[nodiscard]] std::string name() const { return text_member(variable_, "name"); }
    [[nodiscard]] std::size_t slots() const { return values_.size(); }
    [[nodiscard]] double step() const { return step_; }
    [[nodiscard]] double at(std::size_t slot) const { return step_ * static_cast<double>(slot); }

private:
    std::size_t index_;
    Json variable_;
    std::vector<std::int64_t> values_{0};
    double step_ = 28;
};

/// The number that a fix puts in the place of another, where it changes nothing else.
std::optional<double> suggested_cut(const Finding& finding, double old_cut) {
    for (const Edit& edit : finding.fix.edits) {
        if (!edit.replaced) continue;
        const std::string& fresh = edit.text;
        const std::string& old = *edit.replaced;
        auto start = static_cast<std::size_t>(std::ranges::mismatch(fresh, old).in1 - fresh.begin());
        while (start > 0 && contains("0123456789.-", fresh.substr(start - 1, 1))) --start;
        char* fresh_rest = nullptr;
        char* old_rest = nullptr;
        const double cut = std::strtod(fresh.c_str() + start, &fresh_rest);
        if (std::strtod(old.c_str() + start, &old_rest) == old_cut && std::string_view(fresh_rest) == old_rest)
            return cut;
    }
    return std::nullopt;
}

}  // namespace

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string meter(double share, std::string_view tone) {
    return fmt::format(R"(<span class="meter"><span class="{}" style="width:{}"></span></span>)", tone, percent(share));
}

std::string fix_bars(const Finding& finding) {
    if (!finding.fix_score) return "";
    const auto [before, after] = *finding.fix_score;
    return fmt::format(
        R"(<figure class="bars"><div>before{}<b>{}</b></div><div>with the fix{}<b>{}</b></div><figcaption>{}, on inputs that the fix was not fitted to</figcaption></figure>)",
        meter(before, "bad"), percent(before), meter(after, "good"), percent(after),
        finding.recall ? "Recall" : "Balanced accuracy");
}

std::string rule_map(const Finding& finding) {
    constexpr double kLineHeight = 14;
    const Json& cases = finding.rule_cases;
    if (!cases.contains("variables")) return "";
    Axis across(cases, 0, 340);
    const Axis up(cases, 1, 260);
    across.widen_for_names();
    std::map<std::pair<std::size_t, std::size_t>, std::array<std::size_t, 2>> cells;
    for (const Json& point : cases.at("failing")) ++cells[{across.slot_of(point), up.slot_of(point)}][0];
    for (const Json& point : cases.at("passing")) ++cells[{across.slot_of(point), up.slot_of(point)}][1];

    const double left = up.label_width() + kLineHeight;
    const double bottom = up.at(up.slots()) + kLineHeight + 6;
    std::string drawing = label_at(left, kLineHeight - 2, "start", up.name(), "name");
    drawing += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" class="ground"/>)", left,
                           bottom - up.at(up.slots()), across.at(across.slots()), up.at(up.slots()));
    bool has_mixed = false;
    // The failures come last, since marks overlap where there are many values.
    for (const bool fails : {false, true}) {
        const double smallest = fails ? 7 : 5;
        const double width = std::max(across.step() - 1, smallest);
        const double height = std::max(up.step() - 1, smallest);
        for (const auto& [cell, counts] : cells) {
            if ((counts[0] > 0) != fails) continue;
            const bool is_mixed = fails && counts[1] > 0;
            has_mixed |= is_mixed;
            const std::string second =
                up.name().empty() ? "" : fmt::format(", {} = {}", up.name(), up.label(cell.second));
            drawing += fmt::format(
                R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="1.5" class="{}"><title>{}</title></rect>)",
                left + across.at(cell.first) + ((across.step() - width) / 2),
                bottom - up.at(cell.second + 1) + ((up.step() - height) / 2), width, height,
                is_mixed ? "mixed" : (fails ? "fail" : "pass"),
                escaped(fmt::format("{} = {}{}: {} failed, {} passed", across.name(), across.label(cell.first), second,
                                    counts[0], counts[1])));
        }
    }
    for (std::size_t slot = 0; slot < across.slots(); slot += across.stride(across.label_width()))
        drawing +=
            label_at(left + across.at(slot) + (across.step() / 2), bottom + kLineHeight, "middle", across.label(slot));
    for (std::size_t slot = 0; slot < up.slots(); slot += up.stride(kLineHeight))
        drawing += label_at(left - 5, bottom - up.at(slot) - (up.step() / 2) + 4, "end", up.label(slot));
    drawing += label_at(left + (across.at(across.slots()) / 2), bottom + (2 * kLineHeight) + 2, "middle", across.name(),
                        "name");
    return figure(
        "rule-map", std::max(left + across.at(across.slots()) + kLineHeight, 140.0), bottom + (3 * kLineHeight) - 6,
        drawing,
        fmt::format(R"(<i class="fail"></i>{} failed <i class="pass"></i>{} passed{})", cases.at("failing").size(),
                    cases.at("passing").size(), has_mixed ? R"( <i class="mixed"></i>both, by another variable)" : ""));
}

std::string influence_map(const Finding& finding) {
    constexpr double kCell = 20;
    constexpr double kLeft = 48;
    constexpr double kTop = 36;
    constexpr std::array<std::string_view, 3> kTones{"ground", "pass", "fail"};
    constexpr std::array<std::string_view, 3> kVerbs{"does not reach", "reaches", "leaks into"};
    const Json& rows = member(finding.influence, "cells");
    if (rows.empty()) return "";
    const std::string unit = finding.influence.at("unit");
    std::string drawing =
        label_at(kLeft, 12, "start", "output", "name") + label_at(0, kTop - 6, "start", "input", "name");
    for (std::size_t from = 0; from < rows.size(); ++from) {
        const double top = kTop + (kCell * static_cast<double>(from));
        drawing += label_at(kLeft - 6, top + 14, "end", std::to_string(from));
        for (std::size_t to = 0; to < rows[from].size(); ++to) {
            const double left = kLeft + (kCell * static_cast<double>(to));
            const std::size_t cell = std::min(rows[from][to].get<std::size_t>(), kTones.size() - 1);
            if (from == 0) drawing += label_at(left + (kCell / 2), kTop - 6, "middle", std::to_string(to));
            drawing += fmt::format(
                R"(<rect x="{0:.1f}" y="{1:.1f}" width="{2}" height="{2}" rx="1.5" class="{3}"><title>{4}</title></rect>)",
                left, top, kCell - 1, kTones.at(cell),
                escaped(fmt::format("{} {} {} output {}", unit, from, kVerbs.at(cell), to)));
        }
    }
    return figure("influence-map", std::max(kLeft + (kCell * static_cast<double>(rows[0].size() + 1)), 140.0),
                  kTop + (kCell * static_cast<double>(rows.size())), drawing,
                  fmt::format(R"(Each {} <i class="pass"></i>reaches <i class="fail"></i>leaks into)", escaped(unit)));
}

std::string score_plot(const ClauseAccuracy& clause, const std::vector<Finding>& findings) {
    constexpr double kLeft = 80;
    constexpr double kWidth = 640;
    constexpr double kTop = 38;
    constexpr double kRow = 64;
    constexpr int kTicks = 8;
    std::map<std::string, std::vector<const TriedInput*>, std::greater<>> rows;
    std::vector<std::pair<double, bool>> cuts;  // and whether it is only suggested
    for (const double threshold : clause.thresholds) {
        cuts.emplace_back(threshold, false);
        for (const Finding& finding : findings) {
            const bool is_its = finding.kind == kPoorThreshold.name && finding.frame.place.file == clause.place.file &&
                                finding.frame.place.line >= clause.place.line;
            if (const auto cut = is_its ? suggested_cut(finding, threshold) : std::nullopt)
                cuts.emplace_back(*cut, true);
        }
    }
    double reach = 1;
    for (const TriedInput& input : clause.inputs) {
        if (input.score) rows[input.label].push_back(&input);
        reach = std::max(reach, std::ceil(std::abs(input.score.value_or(0))));
    }
    if (rows.empty()) return "";
    for (const auto& [cut, is_suggested] : cuts) reach = std::max(reach, std::ceil(std::abs(cut)));
    const auto x_of = [&](double score) { return kLeft + (kWidth * (score + reach) / (2 * reach)); };
    const double bottom = kTop + (kRow * static_cast<double>(rows.size()));

    std::string drawing;
    for (int tick = 0; tick <= kTicks; ++tick) {
        const double score = reach * ((2.0 * tick / kTicks) - 1);
        drawing += line_between(x_of(score), kTop, x_of(score), bottom, "grid");
        drawing += label_at(x_of(score), bottom + 16, "middle", fmt::format("{:g}", score));
    }
    double middle = kTop + (kRow / 2);
    for (const auto& [label, inputs] : rows) {
        drawing += label_at(kLeft - 14, middle + 4, "end", label, "name");
        std::map<long, std::vector<const TriedInput*>> stacks;
        for (const TriedInput* input : inputs) stacks[std::lround(x_of(*input->score) / 8)].push_back(input);
        for (const auto& [column, stack] : stacks) {
            const auto count = static_cast<double>(stack.size());
            const double gap = std::min(8.0, (kRow - 10) / count);
            double y = middle - (gap * (count - 1) / 2);
            for (const TriedInput* input : stack) {
                drawing += fmt::format(
                    R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.6" class="{}"><title>{:.2f}: {}</title></circle>)",
                    x_of(*input->score), y, is_one_of(label, {"positive", "negative"}) ? label : "neutral",
                    *input->score, escaped(abbreviate(input->text, 200)));
                y += gap;
            }
        }
        middle += kRow;
    }
    for (const auto& [cut, is_suggested] : cuts) {
        const double top = is_suggested ? 28 : 14;
        drawing += line_between(x_of(cut), top + 4, x_of(cut), bottom, is_suggested ? "cut suggested" : "cut");
        drawing +=
            label_at(x_of(cut), top, "middle", fmt::format("{} {:g}", is_suggested ? "suggested" : "threshold", cut),
                     is_suggested ? "name suggested" : "name");
    }
    return figure("scores", kLeft + kWidth + 60, bottom + 24, drawing,
                  "Each text at the score that the code compares, in the row of its label");
}

}  // namespace mlassay
