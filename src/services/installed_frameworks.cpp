#include "services/installed_frameworks.h"

#include <fstream>
#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

struct Distribution {
    fs::path folder;
    std::string name;
    std::vector<std::string> needs;
};

/// The name at the start of a requirement or a folder, spelled as a module's would be.
std::string distribution_name(std::string_view text, std::string_view ends) {
    const std::string name(text.substr(0, text.find_first_of(ends)));
    return ascii_lower(replace_all(replace_all(name, "-", "_"), ".", "_"));
}

Distribution read_distribution(const fs::path& folder) {
    constexpr std::string_view kField = "Requires-Dist: ";
    Distribution read{folder, distribution_name(folder.filename().string(), "-"), {}};
    std::ifstream metadata(folder / "METADATA");
    // The fields end at the first blank line, and the long description after it is not needed.
    for (std::string line; std::getline(metadata, line) && !line.empty() && line != "\r";) {
        if (line.starts_with(kField) && !contains(line, "extra =="))
            read.needs.push_back(distribution_name(line.substr(kField.size()), " <>=!~[(;\r"));
    }
    return read;
}

std::vector<Distribution> distributions_beside(const fs::path& python) {
    std::vector<Distribution> all;
    for (const fs::directory_entry& library : list_folder(python.parent_path().parent_path() / "lib")) {
        if (!library.path().filename().string().starts_with("python3")) continue;
        for (const fs::directory_entry& entry : list_folder(library.path() / "site-packages")) {
            if (entry.path().extension() == ".dist-info") all.push_back(read_distribution(entry.path()));
        }
    }
    return all;
}

/// Its regular packages. A namespace such as `google` belongs to many.
std::vector<std::string> packages_of(const Distribution& distribution) {
    std::vector<std::string> packages;
    for (const std::string& line : read_lines(distribution.folder / "RECORD")) {
        const std::string top = line.substr(0, line.find('/'));
        if (line.starts_with(top + "/__init__.py,") && !top.starts_with("test")) packages.push_back(top);
    }
    return packages;
}

}  // namespace

std::vector<CountedLibrary> installed_frameworks(const fs::path& python, const std::vector<Service>& services) {
    std::set<std::string> senders;
    for (const Service& service : services) {
        const auto is_chat = [](const ServiceCall& call) { return call.settings.contains("reply"); };
        // A package of many services, as boto3 is, tells nothing.
        if (service.named.empty() && std::ranges::any_of(service.calls, is_chat))
            senders.insert(distribution_name(text_member(service.settings, "package"), " "));
    }
    const std::vector<CountedLibrary>& known = counted_libraries().libraries;
    const auto sends = [&](const std::string& name) {
        return senders.contains(name) ||
               std::ranges::any_of(known, [&](const auto& one) { return one.is_framework() && one.modules.fit(name); });
    };
    const auto is_known = [&](const std::string& package) {
        return std::ranges::any_of(known, [&](const CountedLibrary& one) { return one.holds(package); });
    };
    const std::vector<Distribution> all = distributions_beside(python);
    std::vector<CountedLibrary> found;
    for (std::size_t before = 0; std::exchange(before, senders.size()) != senders.size();) {
        for (const Distribution& one : all) {
            if (sends(one.name) || std::ranges::none_of(one.needs, sends)) continue;
            senders.insert(one.name);
            CountedLibrary library{.name = one.name, .modules = {packages_of(one)}};
            std::erase_if(library.modules.all, is_known);
            if (!library.modules.all.empty()) found.push_back(std::move(library));
        }
    }
    return found;
}

}  // namespace mlassay
