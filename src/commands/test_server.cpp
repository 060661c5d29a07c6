#include "commands/test_server.h"

#include <sys/stat.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "export/exported_run.h"
#include "scan/prelude.h"
#include "worker/confinement.h"

namespace mlassay {
namespace {

Json read_json(const fs::path& file) {
    const std::optional<std::string> text = read_file(file);
    if (!text) throw Error("{} can't be read: commit it with the tests, or {}", file.string(), kExportAnew);
    try {
        return Json::parse(*text);
    } catch (const Json::exception& error) {
        throw Error("{} can't be read ({}): {}", file.string(), error.what(), kExportAnew);
    }
}

/// Changes with any file or folder that the mirror holds.
std::uint64_t stamp_of(const fs::path& root) {
    std::uint64_t stamp = 0;
    for (const auto& [name, entry] : plan_mirror(root, {}).entries) {
        stamp = combine(stamp, hash_text(name));
        struct stat status{};
        if (entry.kind == MirrorPlan::Kind::folder || lstat((root / name).c_str(), &status) != 0) continue;
        stamp = combine(
            stamp, hash_text(fmt::format("{} {} {}", status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec)));
    }
    return stamp;
}

/// A folder of the project, as the runner spells it.
std::string folder_within(const fs::path& root, const std::string& folder) {
    const fs::path path = fs::weakly_canonical(root / folder);
    if (!is_inside(path, root))
        throw Error("the test's folder `{}` is outside the project at {}", folder, root.string());
    return relative_to(root, path);
}

/// The project's files that these dotted names stand for.
std::vector<std::string> files_named(const fs::path& root, const std::vector<std::string>& search_path,
                                     const Json& modules) {
    std::vector<std::string> files;
    for (const Json& module : modules) {
        for (const std::string& folder : search_path) {
            const std::string stem = fs::path(folder) / replace_all(module, ".", "/");
            for (const std::string& file : {stem + ".py", stem + "/__init__.py"}) {
                if (is_file(root / file)) files.push_back(file);
            }
        }
    }
    return files;
}

class TestServer {
public:
    TestServer(const fs::path& executable, const Cancellation& cancellation)
        : executable_(executable), cancellation_(cancellation) {}

    Json serve(const Json& request) {
        try {
            Json outcomes = request.contains("case") ? replay(request) : Json::array({call(request)});
            if (!kernel_confines()) outcomes.at(0).at("warnings").push_back(kWithoutLandlock);
            return {{"outcomes", std::move(outcomes)}};
        } catch (const Cancelled&) {
            return {{"error", "the test was interrupted"}};
        } catch (const std::exception& error) {
            workspace_.reset();
            return {{"error", error.what()}};
        }
    }

private:
    Json replay(const Json& request) {
        const fs::path file = text_member(request, "case");
        Json case_file = read_json(file);
        try {
            if (case_file.at("format").get<int>() > kCaseFormat)
                throw Error("{} was written by a newer mlassay (format {}): upgrade this one", file.string(),
                            to_text(case_file.at("format")));
            if (case_file.contains("routes"))
                case_file["routes"] = read_json(file.parent_path() / text_member(case_file, "routes"));
            const fs::path root = fs::weakly_canonical(file.parent_path() / case_file.at("project").get<std::string>());
            std::vector<std::string> files = files_of_case(case_file);
            if (!is_file(root / files[0]) || case_file.at("runs").empty())
                throw Error("{} is a case of {}, which is not there: {}", file.string(), (root / files[0]).string(),
                            kExportAnew);
            Workspace& workspace = open(root, request.at("python"), case_file);
            workspace.read(std::move(files));
            return replay_case_file(workspace, workspace.worker(0), case_file);
        } catch (const Json::exception& error) {
            throw Error("{} can't be read ({}): {}", file.string(), error.what(), kExportAnew);
        }
    }

    Json call(const Json& request) {
        const fs::path root = text_member(request, "project");
        const fs::path file = text_member(request, "file");
        PlainTest test{is_inside(file, root) ? relative_to(root, file) : file.string(), request.at("test")};
        test.folder = folder_within(root, request.at("folder"));
        for (const Json& folder : request.at("search_path")) {
            if (is_folder(root / folder.get<std::string>())) test.search_path.push_back(folder_within(root, folder));
        }
        if (test.search_path.empty())
            throw Error("the test's code is not in {}: correct the `project` and `search_path` of `confined`",
                        root.string());
        const std::vector<std::string> files = files_named(root, test.search_path, request.at("imports"));
        Workspace& workspace = open(root, request.at("python"), request);
        workspace.read(files);
        std::vector<const Outline*> outlines;
        outlines.reserve(files.size());
        for (const std::string& name : files) outlines.push_back(workspace.index().outline(name));
        test.prelude = prelude_of(workspace.index(), workspace.catalogue(), outlines);
        return run_plain_test(workspace, workspace.worker(0), test).outcome;
    }

    /// The last one again if nothing has changed, so that its mirror and its imported frameworks serve this test too.
    /// The project's settings are not read: they may name files that only one machine has.
    Workspace& open(const fs::path& root, const std::string& python, const Json& limits) {
        Settings settings{.executable = executable_, .python = python, .offline = true};
        settings.memory = member_or(limits, "memory", settings.memory);
        settings.case_time = member_or(limits, "seconds", kExportedTestSeconds);
        Json key{root.string(), python, settings.memory, settings.case_time, stamp_of(root)};
        if (!workspace_ || key != key_) {
            workspace_.reset();
            workspace_ = std::make_unique<Workspace>(executable_, root, std::move(settings), cancellation_);
            key_ = std::move(key);
        }
        return *workspace_;
    }

    const fs::path& executable_;
    const Cancellation& cancellation_;
    std::unique_ptr<Workspace> workspace_;
    Json key_;
};

}  // namespace

void serve_tests(const fs::path& executable, std::istream& requests, std::ostream& replies,
                 const Cancellation& cancellation) {
    TestServer server(executable, cancellation);
    for (std::string line; !cancellation.requested() && std::getline(requests, line) && !line.empty();)
        replies << to_text(server.serve(Json::parse(line))) << '\n' << std::flush;
}

}  // namespace mlassay
