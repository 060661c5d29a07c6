#include "examine/meta_device.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace mlassay {
namespace {

// The first cases, with the ends of every range, have values, so that a NaN can still show.
constexpr std::size_t kOneOnCpuIn = 16;
// JAX compiles every operation anew for each shape.
constexpr std::size_t kCompiledCases = 1;
// A smaller model that the user annotated is worth its values in every case.
constexpr std::int64_t kWeightsOfAnnotated = 10'000'000;

Place end_of(const Trace& trace) { return trace.frames.empty() ? trace.condition : trace.frames.back().place; }

/// Alike for one fault at any size.
std::string failure_of(const Evaluation& evaluation) {
    std::string message = evaluation.trace.exceptions.empty() ? "" : evaluation.trace.exceptions[0].message;
    std::erase_if(message, [](char letter) { return letter >= '0' && letter <= '9'; });
    return fmt::format("{} {} {} {}", static_cast<int>(evaluation.verdict.kind), evaluation.verdict.finding.id,
                       end_of(evaluation.trace).line, message);
}

}  // namespace

MetaDevice::MetaDevice(const Settings& settings, const NetworkInputs& learned)
    : budget_(settings.cases),
      cases_on_cpu_(learned.is_compiled ? kCompiledCases : (settings.cases + kOneOnCpuIn - 1) / kOneOnCpuIn),
      is_compiled_(learned.is_compiled),
      is_large_(learned.is_large || learned.is_compiled),
      is_fit_(settings.uses_meta_device) {}

bool MetaDevice::is_large() const { return is_large_ || weights_ >= kWeightsOfAnnotated; }

bool MetaDevice::serves(std::size_t done) const { return is_fit_ && done >= cases_on_cpu_ && is_large(); }

bool MetaDevice::is_too_costly(std::size_t done) const { return is_large_ && done >= cases_on_cpu_ && !is_fit_; }

Evaluation MetaDevice::run(std::size_t done, const std::function<Evaluation(Device)>& attempt) {
    const auto attempt_on = [&](Device device) {
        Evaluation evaluation = attempt(device);
        if (device != Device::meta) reached_.insert(evaluation.trace.hits.begin(), evaluation.trace.hits.end());
        return evaluation;
    };
    if (!serves(done)) {
        Evaluation evaluation = attempt_on(done < cases_on_cpu_ ? Device::counting : Device::usual);
        weights_ = std::max(weights_, evaluation.trace.layer.weights);
        return evaluation;
    }
    Evaluation shapes = attempt_on(Device::meta);
    if (shapes.verdict.kind == Verdict::Kind::rejected && shapes.trace.exceptions.empty()) return shapes;
    const auto is_reached = [&](const Probe& probe) { return reached_.contains(probe); };
    const bool passed = shapes.verdict.kind == Verdict::Kind::passed;
    const auto known = confirmed_.find(failure_of(shapes));
    if (known != confirmed_.end()) shapes.verdict = known->second;
    if (known != confirmed_.end() || (passed && std::ranges::all_of(shapes.trace.hits, is_reached))) {
        cases_.insert(done);
        return shapes;
    }
    Evaluation values = attempt_on(Device::usual);
    if (passed) return values;
    // Code that looks at a value, as with `.item()`, fails there and nowhere else.
    is_fit_ = end_of(values.trace) == end_of(shapes.trace) && values.verdict.kind != Verdict::Kind::passed &&
              values.verdict.finding.kind == shapes.verdict.finding.kind &&
              (values.trace.exception_class() == shapes.trace.exception_class() || values.trace.exceptions.empty());
    confirmed_.emplace(failure_of(shapes), values.verdict);
    return values;
}

std::string MetaDevice::remark(std::size_t done) const {
    std::string remark = is_too_costly(done) && done < budget_ ? "it is a large model, and got fewer cases" : "";
    if (cases_.empty()) return remark;
    if (is_compiled_)
        return fmt::format("{} only traced, which checks shapes and no values (see --meta-device)",
                           count_of(cases_.size(), "case was", "cases were"));
    return fmt::format("{}{} ran on PyTorch's meta device, which checks shapes and no values (see --meta-device)",
                       remark.empty() ? "it is a large model, so " : remark + "; ", count_of(cases_.size(), "case"));
}

}  // namespace mlassay
