#include "run/meta_device.h"

#include "base/text.h"

namespace mlassay {
namespace {

// The first cases, with the ends of every range, have values, so that a NaN can still show.
constexpr std::size_t kOneOnCpuIn = 8;
// A smaller model that the user annotated is worth its values in every case.
constexpr std::int64_t kManyWeights = 10'000'000;

}  // namespace

MetaDevice::MetaDevice(Subject& subject, const Settings& settings, bool is_large)
    : subject_(subject),
      budget_(settings.cases),
      cases_on_cpu_((settings.cases + kOneOnCpuIn - 1) / kOneOnCpuIn),
      is_large_(is_large),
      is_fit_(settings.uses_meta_device) {}

bool MetaDevice::serves(std::size_t done) const {
    return is_fit_ && done >= cases_on_cpu_ && (is_large_ || weights_ >= kManyWeights);
}

bool MetaDevice::is_too_costly(std::size_t done) const { return is_large_ && done >= cases_on_cpu_ && !is_fit_; }

Evaluation MetaDevice::run(std::size_t done, const std::function<Evaluation()>& attempt) {
    const auto attempt_on = [&](const std::string& device) {
        subject_.set_device(device);
        Evaluation evaluation = attempt();
        subject_.set_device("");
        return evaluation;
    };
    if (!serves(done)) {
        Evaluation evaluation = attempt_on(done < cases_on_cpu_ ? "cpu" : "");
        weights_ = std::max(weights_, member_or<std::int64_t>(evaluation.trace.facts, "weights", 0));
        return evaluation;
    }
    const auto end_of = [](const Trace& trace) -> End {
        return {trace.ending, trace.frames.empty() ? trace.condition : trace.frames.back().place,
                !trace.exceptions.empty()};
    };
    Evaluation shapes = attempt_on("meta");
    if (shapes.verdict.kind == Verdict::Kind::rejected && shapes.trace.exceptions.empty()) return shapes;
    const auto known = confirmed_.find(end_of(shapes.trace));
    if (known != confirmed_.end()) shapes.verdict = known->second;
    if (known != confirmed_.end() || shapes.verdict.kind == Verdict::Kind::passed) {
        ++cases_;
        return shapes;
    }
    Evaluation values = attempt_on("");
    // Code that looks at a value, as with `.item()`, fails there and nowhere else.
    is_fit_ = end_of(values.trace) == end_of(shapes.trace);
    confirmed_.emplace(end_of(values.trace), values.verdict);
    return values;
}

std::string MetaDevice::remark(std::size_t done) const {
    std::string remark = is_too_costly(done) && done < budget_ ? "it is a large model, and got fewer cases" : "";
    if (cases_ == 0) return remark;
    return fmt::format("{}{} ran on PyTorch's meta device, which checks shapes and no values (see --meta-device)",
                       remark.empty() ? "it is a large model, so " : remark + "; ", count_of(cases_, "case"));
}

}  // namespace mlassay
