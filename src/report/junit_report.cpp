#include <fmt/ranges.h>

#include "base/text.h"
#include "report/ci_reports.h"
#include "report/markup.h"
#include "report/shortfall.h"
#include "report/text_finding.h"
#include "report/text_report.h"

namespace mlassay {
namespace {

class Suite {
public:
    explicit Suite(const Results& results) : results_(results) {}

    void add_target(const TargetResult& target) {
        std::vector<const Finding*> failures;
        std::string details;
        std::string output = target.status == Status::tested ? target.reason : "";
        for (const Finding& finding : results_.findings) {
            if (finding.target != target.name) continue;
            const bool fails = finding.severity != Severity::note;
            if (fails) failures.push_back(&finding);
            (fails ? details : output) += "\n" + text_finding(finding, results_.replay_options, {});
        }
        std::string body;
        if (!failures.empty()) {
            ++failures_;
            // Most readers show only a case's first failure, so one holds them all.
            const std::string more = failures.size() > 1 ? fmt::format(", and {} more", failures.size() - 1) : "";
            body = fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", escaped(failures[0]->kind),
                               escaped(failures[0]->title + more), escaped(trim(details)));
        } else if (target.status != Status::tested && target.is_required) {
            ++errors_;
            body = fmt::format(R"(<error message="{}: {}"/>)", name_of(target.status), escaped(target.reason));
        } else if (target.status != Status::tested) {
            ++skipped_;
            body = fmt::format(R"(<skipped message="{}: {}"/>)", name_of(target.status), escaped(target.reason));
        }
        if (!output.empty()) body += fmt::format("<system-out>{}</system-out>", escaped(trim(output)));
        const std::size_t separator = target.name.find("::");
        add(target.place, separator == std::string::npos ? target.name : target.name.substr(separator + 2), body);
    }

    void add_error(const Place& place, const std::string& name, const std::string& message) {
        ++errors_;
        add(place, name, fmt::format(R"(<error message="{0}">{0}</error>)", escaped(message)));
    }

    [[nodiscard]] std::string text() const {
        const std::string counts =
            fmt::format(R"(name="mlassay" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.2f}")", tests_,
                        failures_, errors_, skipped_, results_.seconds);
        std::vector<std::string> output{std::string(trim(text_summary(results_, {})))};
        output.insert(output.end(), results_.notes.begin(), results_.notes.end());
        for (const Problem& problem : results_.problems)
            output.push_back(problem.place.text() + ": " + problem.message);
        return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0}>
    <properties>
      <property name="seed" value="{1}"/>
      <property name="ignored" value="{2}"/>
      <property name="baselined" value="{3}"/>
    </properties>
{4}    <system-out>{5}</system-out>
  </testsuite>
</testsuites>
)",
                           counts, results_.seed, results_.ignored.size(), results_.baselined.size(), cases_,
                           escaped(fmt::format("{}", fmt::join(output, "\n"))));
    }

private:
    void add(const Place& place, const std::string& name, const std::string& body) {
        ++tests_;
        const std::string where = place.file.empty()
                                      ? ""
                                      : fmt::format(R"( file="{}" line="{}")",
                                                    escaped(repository_path(results_, place.file)), place.file_line());
        cases_ += fmt::format("    <testcase classname=\"{}\" name=\"{}\"{}>{}</testcase>\n",
                              escaped(place.file.empty() ? "mlassay" : place.file), escaped(name), where, body);
    }

    const Results& results_;
    std::string cases_;
    std::size_t tests_ = 0;
    std::size_t failures_ = 0;
    std::size_t errors_ = 0;
    std::size_t skipped_ = 0;
};

}  // namespace

std::string junit_report(const Results& results) {
    Suite suite(results);
    for (const TargetResult& target : results.targets) suite.add_target(target);
    for (const Problem& problem : results.problems) {
        if (problem.severity == Severity::error) suite.add_error(problem.place, problem.place.text(), problem.message);
    }
    if (const std::string shortfall = shortfall_of(results); !shortfall.empty()) suite.add_error({}, "run", shortfall);
    return suite.text();
}

}  // namespace mlassay
