#include "worker/preloader.h"

#include "base/text.h"

namespace mlassay {
namespace {

// Targets that each import another part of one package would add layers without end.
constexpr std::size_t kMostLayers = 48;

}  // namespace

std::string Preloader::Group::package() const { return first_part(steps.front().module); }

void Preloader::start_over() {
    prepared_.clear();
    layers_.clear();
}

void Preloader::add_late_imports(const std::vector<std::string>& modules) {
    for (const std::string& module : modules) {
        if (!has(late_imports_, module)) late_imports_.push_back(module);
    }
}

std::vector<Preloader::Group> Preloader::groups_of(const Prelude& prelude) const {
    std::vector<Group> groups;
    Prelude variables;
    const auto add_step = [&](const PreludeStep& step, bool starts_group) {
        if (step.module.empty()) variables.push_back(step);
        if (starts_group || step.module.empty() || groups.back().package() != first_part(step.module))
            groups.push_back({{}, variables});
        groups.back().steps.push_back(step);
    };
    for (const PreludeStep& step : prelude) add_step(step, groups.empty());
    const std::size_t own = groups.size();
    for (const std::string& module : late_imports_) {
        const auto is_its_package = [&](const Group& group) { return group.package() == first_part(module); };
        if (std::ranges::any_of(groups, is_its_package)) add_step({module}, groups.size() == own);
    }
    return groups;
}

void Preloader::prepare(Zygote& zygote, const Prelude& prelude) {
    std::vector<Group> wanted = groups_of(prelude);
    if (wanted == prepared_) return;
    drop_foreign_layers(zygote, wanted);
    prepared_.clear();  // in case the run is cancelled
    bool has_gap = false;
    for (std::size_t at = 0; at < wanted.size() && zygote.is_alive(); ++at) {
        // What is left to the session must not see a variable that the program sets later.
        if (has_gap && wanted[at].package().empty()) break;
        has_gap |= !add(zygote, wanted[at], at);
    }
    prepared_ = std::move(wanted);
}

void Preloader::drop_foreign_layers(Zygote& zygote, const std::vector<Group>& wanted) {
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(wanted, prepared_).in1 - wanted.begin());
    // Where a variable is set, the order counts.
    const auto is_wanted = [&](const Layer& layer) {
        if (!layer.group.variables.empty()) return layer.position < shared;
        if (layer.group.package() == "mlassay") return true;  // the runner's own parts change nothing for a program
        return std::ranges::any_of(wanted, [&](const Group& group) {
            return group.variables.empty() && group.package() == layer.group.package();
        });
    };
    auto kept = static_cast<std::size_t>(std::ranges::find_if_not(layers_, is_wanted) - layers_.begin());
    if (kept >= kMostLayers) kept = 1;
    for (; layers_.size() > kept && zygote.is_alive(); layers_.pop_back()) zygote.pop();
}

bool Preloader::add(Zygote& zygote, Group group, std::size_t position) {
    const auto is_there = [&](const PreludeStep& step) {
        return std::ranges::any_of(layers_, [&](const Layer& layer) {
            return step.module.empty() ? layer.group == group : layer.asked.contains(step.module);
        });
    };
    bool is_safe = true;
    while (zygote.is_alive()) {
        const auto unsafe = std::ranges::find_if(
            group.steps, [&](const PreludeStep& step) { return unsafe_.contains({group.variables, step.module}); });
        is_safe &= unsafe == group.steps.end();
        group.steps.erase(unsafe, group.steps.end());
        if (std::ranges::all_of(group.steps, is_there)) break;
        const Zygote::Pushed pushed = zygote.push(group.steps);
        if (pushed.unsafe) {
            unsafe_.emplace(group.variables, group.steps[*pushed.unsafe].module);
            continue;
        }
        if (pushed.is_kept) layers_.push_back({group, position});
        for (const PreludeStep& step : group.steps) {
            if (!layers_.empty()) layers_.back().asked.insert(step.module);
        }
        break;
    }
    return is_safe;
}

}  // namespace mlassay
