# Requests in plain words, each with the tools that would do. Model-labelled.
report a problem in a repo: issue_create_issue
reopen an issue: issue_edit_issue
what issues are still open: issue_list_issues issue_search_issues
reply to an issue: issue_create_comment
fix a typo in my comment: issue_edit_comment
tag an issue with a label: issue_add_label
define a new label: issue_create_label org_create_label
set a due date on an issue: issue_edit_issue_deadline
attach a screenshot to an issue: issue_create_issue_attachment
react to an issue with a thumbs up: issue_post_issue_reaction
log the hours I spent on an issue: issue_add_time
start a timer on an issue: issue_start_stop_watch
pin an issue to the top: pin_issue
show the milestones: issue_get_milestones_list
propose my changes as a pull request: repo_create_pull_request
merge a PR: repo_merge_pull_request
see the diff of a pull request: repo_download_pull_diff_or_patch repo_get_pull_request_files
review a pull request: repo_create_pull_review repo_submit_pull_review
which pull requests are waiting: repo_list_pull_requests
set up a new repo: create_current_user_repo create_org_repo
which repositories do I own: user_current_list_repos
find a repository by keyword: repo_search
archive a repository: repo_edit
wipe a repository: repo_delete
import a repo from another site: repo_migrate
hand a repository over to another owner: repo_transfer
add a collaborator: repo_add_collaborator
view a file's contents: repo_get_contents repo_get_raw_file repo_get_contents_ext repo_get_file_contents
edit a file: repo_update_file repo_change_files
branch off from main: repo_create_branch
remove an old branch: repo_delete_branch
show the commit history: repo_get_all_commits
tag a commit: repo_create_tag
cut a release: repo_create_release
get the most recent release: repo_get_latest_release
download the repo as a zip: repo_get_archive
write a wiki page: repo_create_wiki_page
sync a mirror: repo_mirror_sync repo_push_mirror_sync
set up a webhook for my repo: repo_create_hook
run a workflow: actions_dispatch_workflow
read the logs of a CI job: download_actions_run_job_logs
turn off a workflow: actions_disable_workflow
store a secret for a repo: update_repo_secret
make a new organization: org_create
who is in my organization: org_list_members
add someone to a team: org_add_team_member
follow a user: user_current_put_follow
block a spammer: user_block_user organization_block_user
change my profile picture: user_update_avatar
generate an access token: user_create_token
mark my notifications as read: notify_read_list
which version is the server running: get_version
make an account for a new user: admin_create_user
