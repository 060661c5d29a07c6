#include "search/fit.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace mlassay {
namespace {

// A longer list of labels would be overfitted, and hide what the code means.
constexpr std::size_t kMostAdded = 8;

struct Quality {
    double recall = 0;
    double f1 = 0;
};

Quality quality_with(const std::vector<LabelledOutcome>& inputs, const std::string& label) {
    double meant = 0;
    double taken = 0;
    double right = 0;
    for (const LabelledOutcome& input : inputs) {
        const bool is_taken = input.is_taken || input.taken_with.contains(label);
        meant += input.is_meant ? 1 : 0;
        taken += is_taken ? 1 : 0;
        right += is_taken && input.is_meant ? 1 : 0;
    }
    return meant == 0 ? Quality{} : Quality{right / meant, 2 * right / (meant + taken)};
}

double round_between(double low, double high) {
    constexpr int kMostDecimals = 6;
    const double middle = (low + high) / 2;
    const double margin = (high - low) / 10;  // a 32-bit score is only near its printed value
    for (int decimals = 0; decimals < kMostDecimals; ++decimals) {
        const double scale = std::pow(10.0, decimals);
        const double rounded = (std::round(middle * scale) / scale) + 0.0;
        if (rounded > low + margin && rounded < high - margin) return rounded;
    }
    return middle;
}

void add_greedily(std::vector<LabelledOutcome>& inputs, const std::set<std::string>& candidates, double enough,
                  std::vector<std::string>& added) {
    for (Quality now = quality_with(inputs, ""); now.recall < enough && added.size() < kMostAdded;) {
        std::string best;
        Quality with_best = now;
        for (const std::string& label : candidates) {
            const Quality with = quality_with(inputs, label);
            if (with.recall > now.recall && with.f1 >= now.f1 &&
                std::pair(with.recall, with.f1) > std::pair(with_best.recall, with_best.f1)) {
                best = label;
                with_best = with;
            }
        }
        if (best.empty()) return;
        for (LabelledOutcome& input : inputs) input.is_taken |= input.taken_with.contains(best);
        added.push_back(best);
        now = with_best;
    }
}

}  // namespace

std::vector<std::string> expand_labels(std::vector<LabelledOutcome> inputs, double enough,
                                       const std::set<std::string>& preferred) {
    std::set<std::string> candidates;
    for (const LabelledOutcome& input : inputs) candidates.insert(input.taken_with.begin(), input.taken_with.end());
    std::vector<std::string> added;
    add_greedily(inputs, preferred, 1, added);
    add_greedily(inputs, candidates, enough, added);
    return added;
}

double balanced_accuracy(const std::vector<ScoredText>& texts, LinearCut rule) {
    std::array<double, 2> right{};
    std::array<double, 2> total{};
    for (const ScoredText& text : texts) {
        const std::size_t kind = text.is_high ? 1 : 0;
        total.at(kind) += 1;
        right.at(kind) += (text.value + (rule.weight * text.magnitude) > rule.cut) == text.is_high ? 1 : 0;
    }
    return total[0] == 0 || total[1] == 0 ? 0 : ((right[0] / total[0]) + (right[1] / total[1])) / 2;
}

std::optional<double> best_cut(const std::vector<ScoredText>& texts) {
    std::set<double> values;
    for (const ScoredText& text : texts) values.insert(text.value);
    std::optional<double> best;
    for (auto high = values.begin(); high != values.end() && std::next(high) != values.end();) {
        const double low = *high++;
        const double cut = round_between(low, *high);
        if (!best || balanced_accuracy(texts, {0, cut}) > balanced_accuracy(texts, {0, *best})) best = cut;
    }
    return best;
}

std::optional<LinearCut> regression_cut(const std::vector<ScoredText>& texts) {
    constexpr int kSteps = 3000;
    constexpr double kRate = 0.5;
    constexpr double kPenalty = 0.002;  // keeps the weights finite where the two classes can be separated exactly
    constexpr double kHundredths = 100;
    std::array<double, 3> weights{};  // of the value, the magnitude and a constant
    for (int step = 0; step < kSteps && !texts.empty(); ++step) {
        std::array<double, 3> gradient{kPenalty * weights[0], kPenalty * weights[1], 0};
        for (const ScoredText& text : texts) {
            const double sum = (weights[0] * text.value) + (weights[1] * text.magnitude) + weights[2];
            const double error =
                ((1 / (1 + std::exp(-sum))) - (text.is_high ? 1 : 0)) / static_cast<double>(texts.size());
            gradient = {gradient[0] + (error * text.value), gradient[1] + (error * text.magnitude),
                        gradient[2] + error};
        }
        for (std::size_t i = 0; i < weights.size(); ++i) weights.at(i) -= kRate * gradient.at(i);
    }
    if (weights[0] <= 0) return std::nullopt;
    const auto rounded = [&](double weight) {
        return (std::round(kHundredths * weight / weights[0]) / kHundredths) + 0.0;
    };
    return LinearCut{rounded(weights[1]), rounded(-weights[2])};
}

}  // namespace mlassay
