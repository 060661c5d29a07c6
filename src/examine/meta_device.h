#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "subject/subject.h"

namespace mlassay {

/// Runs most of a large PyTorch model's cases on the meta device, which works out shapes and no values.
/// Only the CPU says that a case fails.
class MetaDevice {
public:
    MetaDevice(const Settings& settings, const NetworkInputs& learned);

    /// `attempt` runs one case, and `done` cases have come before it.
    Evaluation run(std::size_t done, const std::function<Evaluation(Device)>& attempt);

    /// Whether the cases after `done` would take more time than the model is worth.
    [[nodiscard]] bool is_too_costly(std::size_t done) const;

    /// Whether a case on the CPU takes long, as far as the cases so far have shown.
    [[nodiscard]] bool is_large() const;
    /// Of the largest model that a case has called or made.
    [[nodiscard]] std::int64_t weights() const { return weights_; }

    /// For the report, where not every case ran on the CPU.
    [[nodiscard]] std::string remark(std::size_t done) const;

    /// Whether the case after `done` is tried there.
    [[nodiscard]] bool serves(std::size_t done) const;

private:
    std::size_t budget_;
    std::size_t cases_on_cpu_;
    bool is_compiled_;
    bool is_large_;  // nobody asked to have it tested, and a case takes long
    bool is_fit_;
    std::int64_t weights_ = 0;
    std::set<std::size_t> cases_;               // by number, since the solver runs some twice
    std::set<Probe> reached_;                   // on the CPU, which every new branch gets
    std::map<std::string, Verdict> confirmed_;  // by the failure on the meta device
};

}  // namespace mlassay
