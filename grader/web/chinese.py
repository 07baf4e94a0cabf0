"""The Chinese for each phrase of the students' pages that the report does not have."""

CHINESE = {
    # Getting in
    "Sign in": "登录",
    "Sign out": "退出",
    "Student id or user name": "学号或用户名",
    "Password": "密码",
    "First time, or forgot your password? Ask your instructor for a sign-in link.": (
        "第一次使用，或忘记了密码？请向老师索取登录链接。"
    ),
    "Choose a password": "设置密码",
    "Welcome, {name}": "欢迎，{name}",
    "This link works once. From now on, sign in with this id and the password that you choose "
    "here.": "此链接只能使用一次。以后请用这个学号和你在这里设置的密码登录。",
    "Your id": "你的学号",
    "New password, 8 characters or more": "新密码（至少 8 个字符）",
    "The same again": "再输入一次",
    "Save and sign in": "保存并登录",
    "To the first page": "返回首页",
    # The account
    "Account": "账号",
    "Your password is changed. Other browsers are signed out, and your token has ended.": (
        "密码已修改。其他浏览器已退出登录，你的令牌已失效。"
    ),
    "Submit from a terminal": "在终端提交",
    "With grader installed, run this. It asks for a token the first time.": (
        "安装 grader 后运行下面的命令。第一次运行时它会询问令牌。"
    ),
    "Your token. It is shown only now; keep it as you keep a password.": (
        "这是你的令牌，只显示这一次。请像保管密码一样保管它。"
    ),
    "Make a token": "生成令牌",
    "A new one ends the one before.": "生成后，旧令牌随即失效。",
    "Present password": "当前密码",
    "Change the password": "修改密码",
    # Assignments
    "Assignments": "作业",
    "People": "人员",
    "Student view": "学生视图",
    "No assignment is open yet.": "还没有开放的作业。",
    "Hidden": "已隐藏",
    "Open": "开放中",
    "Closed": "已截止",
    "Late": "已逾期",
    "Due {time}": "截止时间 {time}",
    "Extended to {time}": "已延期至 {time}",
    "Your best attempt at each exercise counts.": "每题按最好的一次提交计分。",
    "Your last attempt at each exercise counts.": "每题按最后一次提交计分。",
    "How this was counted": "计分说明",
    # The editor
    "Language": "语言",
    "Style": "写法",
    "Whole program": "完整程序",
    "Function only": "只写函数",
    "Switch": "切换",
    "Upload a file": "上传文件",
    "Reset": "重置",
    "Replace your code with the starter?": "要用初始代码替换你的代码吗？",
    "Your code": "你的代码",
    "Draft saved": "草稿已保存",
    "Draft not saved": "草稿未保存",
    "An input of your own": "自定义输入",
    "Try this input": "试运行此输入",
    "Use the failing input": "填入出错的输入",
    "Ctrl+Enter tries the samples. Esc, then Tab, leaves the editor.": (
        "Ctrl+Enter 试运行样例；先按 Esc 再按 Tab 可离开编辑器。"
    ),
    "Try the samples": "试运行样例",
    "Submit": "提交",
    "The judge did not answer. Press the button again: it will not count twice.": (
        "评测系统没有响应。请再按一次按钮，不会重复计数。"
    ),
    # Runs
    "Judging": "评测中",
    "Attempt": "提交",
    "Attempt {number}": "第 {number} 次提交",
    "Trial on the samples": "样例试运行",
    "Trial on your input": "自定义输入试运行",
    "It is being judged again.": "正在重新评测。",
    "It is stored, and counts as sent at {time}. You may leave this page.": (
        "已保存，提交时间记为 {time}。你可以离开此页面。"
    ),
    "Students ahead of you: {count}.": "你前面还有 {count} 位同学。",
    "A trial uses no attempt and earns no points.": "试运行不占用提交次数，也不计分。",
    "History": "提交记录",
    "Attempts left: {count}": "剩余提交次数：{count}",
    "Sent": "提交时间",
    "Download {file}": "下载 {file}",
    "Back to the editor": "返回编辑器",
    # Refusals
    "There is nothing here.": "这里没有内容。",
    "This is for instructors.": "此页面仅供教师使用。",
    "You are signed out. Sign in, then try again.": "你已退出登录。请登录后重试。",
    "This form is out of date. Reload the page and try again.": "表单已过期。请刷新页面后重试。",
    "The form holds something that is not text.": "表单中含有非文本内容。",
    "The id or the password is wrong.": "学号或密码不正确。",
    "The two passwords differ.": "两次输入的密码不一致。",
    "A password has {least} to {most} characters.": "密码长度应为 {least} 到 {most} 个字符。",
    "This link was used, or has expired. Sign in with your password, or ask your instructor for a "
    "new link.": "此链接已被使用或已过期。请用密码登录，或向老师索取新的链接。",
    "Too many tries. Wait {seconds} seconds.": "尝试次数过多。请等待 {seconds} 秒。",
    "Wait until your earlier runs have been judged.": "请等待之前的评测完成。",
    "The request is too large.": "请求过大。",
    "The request could not be read.": "无法读取请求。",
    "The judge cannot do this now. Try again in a moment.": "评测系统暂时无法处理。请稍后重试。",
    "This assignment cannot be opened now.": "暂时无法打开此作业。",
    "This assignment takes no more submissions.": "此作业已不再接受提交。",
    "You have no attempts left for this exercise.": "本题的提交次数已用完。",
    "This exercise does not offer that kind of trial.": "本题不提供这种试运行。",
    "The code is larger than {most} KiB.": "代码超过了 {most} KiB。",
    "The input is larger than {most} KiB.": "输入超过了 {most} KiB。",
    "{file} is empty, or is not source code.": "{file} 是空文件，或不是源代码。",
    "{file} is not in a language that this assignment takes: {languages}.": (
        "{file} 不是本作业接受的语言：{languages}。"
    ),
}
