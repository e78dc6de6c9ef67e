#include "cli/help.h"

#include <iostream>
#include <map>

#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::string_view kBashCompletion = R"bash(_stateguard() {
  local words=$(stateguard complete-words "${COMP_WORDS[*]:0:COMP_CWORD+1}.")
  COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _stateguard stateguard
)bash";

constexpr std::string_view kZshCompletion = R"zsh((( $+functions[compdef] )) || { autoload -U compinit && compinit }
_stateguard() {
  compadd -- $(stateguard complete-words "${words[1,CURRENT]}.") || _files
}
compdef _stateguard stateguard
)zsh";

// The last word is the one that is being typed. The script ends it with a dot, so that an empty one shows.
void PrintPossibleWords(CLI::App& app, const std::vector<std::string>& words) {
  CLI::App* command = &app;
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (CLI::App* inner = command->get_subcommand_no_throw(words[i])) command = inner;
  }
  for (const CLI::App* inner : command->get_subcommands([](CLI::App* each) { return !each->get_group().empty(); }))
    std::cout << inner->get_name() << "\n";
  if (words.empty() || !words.back().starts_with('-')) return;
  for (const CLI::Option* option : command->get_options()) {
    for (const std::string& name : option->get_lnames()) std::cout << "--" << name << "\n";
  }
}

}  // namespace

void AddExamples(CLI::App& app) {
  static const std::map<std::string, std::string_view> kExamples = {
      {"certs", "certs --dir pki --host 127.0.0.1"},
      {"check", "check --git origin/main --fetch-charts .charts"},
      {"completion", "completion bash > ~/.stateguard-completion"},
      {"expire", "trash expire --dry-run"},
      {"explain", "explain statefulset/fixed-field"},
      {"grow", "grow statefulset/db --to 20Gi -n shop"},
      {"history", "history -A --failed --since 7d"},
      {"list", "trash list -A"},
      {"migrate", "migrate statefulset/db --storage-class fast -n shop"},
      {"purge", "trash purge data-db-0 -n shop"},
      {"recreate", "recreate -f statefulset.yaml -n shop"},
      {"report", "report -A > report.html"},
      {"restore", "trash restore --all -n shop"},
      {"scan", "scan -A"},
      {"schema", "schema pack > pack.schema.json"},
      {"serve", "serve --tls-cert pki/tls.crt --tls-key pki/tls.key"},
      {"status", "status --output json"},
      {"test", "test examples/acme"},
      {"trash", "trash list -A"},
      {"webhook-config", "webhook-config --url https://127.0.0.1:8443 --ca-file pki/ca.crt"}};
  for (CLI::App* command : app.get_subcommands([](CLI::App* each) { return !each->get_group().empty(); })) {
    command->footer(Concat("Example: stateguard ", kExamples.at(command->get_name())));
    AddExamples(*command);
  }
}

void AddCompletion(CLI::App& app) {
  CLI::App* completion = app.add_subcommand("completion", "Print a script that completes commands and flags");
  const CLI::Option* shell = completion->add_option("SHELL")->required()->check(CLI::IsMember({"bash", "zsh"}));
  completion->callback(
      [shell] { std::cout << (shell->as<std::string>() == "zsh" ? kZshCompletion : kBashCompletion); });
  CLI::App* hidden = app.add_subcommand("complete-words")->group("");
  const CLI::Option* line = hidden->add_option("LINE")->required();
  hidden->callback([&app, line] { PrintPossibleWords(app, Split(line->as<std::string>(), ' ')); });
}

}  // namespace stateguard
