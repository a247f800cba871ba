# Requests in plain words, each with the tools that would do. Model-labelled.
make a new label: issues_create_label
see why the build failed: actions_download_job_logs_for_workflow_run actions_download_workflow_run_logs actions_list_jobs_for_workflow_run actions_get_job_for_workflow_run actions_get_workflow_run checks_list_annotations
close an issue: issues_update
file a bug report: issues_create
show the open issues in a repo: issues_list_for_repo
leave a comment on an issue: issues_create_comment
read the discussion on an issue: issues_list_comments
assign someone to an issue: issues_add_assignees
take a label off an issue: issues_remove_label
stop people from commenting on an issue: issues_lock
start a milestone for the next version: issues_create_milestone
open a pull request: pulls_create
merge my PR: pulls_merge
which files does this pull request change: pulls_list_files
approve a pull request: pulls_create_review pulls_submit_review
ask someone to review my pull request: pulls_request_reviewers
change the title of a pull request: pulls_update
show open PRs: pulls_list
start a new repository: repos_create_for_authenticated_user repos_create_in_org
show my repos: repos_list_for_authenticated_user
make a repository private: repos_update
get rid of a repository: repos_delete
fork a project: repos_create_fork
give someone access to my repo: repos_add_collaborator
who has access to this repository: repos_list_collaborators
read a file from the repo: repos_get_content
save changes to a file: repos_create_or_update_file_contents
show the readme: repos_get_readme
what branches are there: repos_list_branches
make a new branch: git_create_ref
protect the main branch: repos_update_branch_protection
show recent commits: repos_list_commits
diff two branches: repos_compare_commits repos_compare_commits_with_basehead
publish a new release: repos_create_release
what is the newest release: repos_get_latest_release
attach a binary to a release: repos_upload_release_asset
trigger a workflow by hand: actions_create_workflow_dispatch
retry the failed jobs: actions_re_run_workflow_failed_jobs
stop a running workflow: actions_cancel_workflow_run
set a secret for CI in my repo: actions_create_or_update_repo_secret
download the build artifacts: actions_download_artifact actions_list_workflow_run_artifacts
add a webhook to a repo: repos_create_webhook
star a repo: activity_star_repo_for_authenticated_user
who starred this repository: activity_list_stargazers_for_repo
check my notifications: activity_list_notifications_for_authenticated_user
who am I: users_get_authenticated
look up a user's profile: users_get_by_username
add an ssh key to my account: users_create_public_ssh_key_for_authenticated_user
invite someone to the organization: orgs_create_invitation orgs_set_membership_for_user
put a user on a team: teams_add_or_update_membership_for_user_in_org
kick a member out of the org: orgs_remove_member orgs_remove_membership_for_user
find code that mentions a function: search_code
share a code snippet: gists_create
how many API calls do I have left: rate_limit_get
what languages is this repo written in: repos_list_languages
show vulnerable dependencies in my repo: dependabot_list_alerts_for_repo
