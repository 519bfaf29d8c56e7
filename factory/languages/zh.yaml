# The language pack for Chinese. The keys are explained in factory/catalog/language.py.
locale: zh_CN
full_name: "{family}{given}"
called: "{family}{given}"
not_said: 聊天记录里没有提到
in_words: "只看{name}亲口说过的话：{question}"
photo: "{place}的{subject}"
photo_with_edge: "{place}的{subject}，画面边缘有{edge}"
view: 一角
places:
  - {id: living room, phrase: in a living room, local: 客厅里, backdrop: living room}
  - {id: kitchen, phrase: in a kitchen, local: 厨房里, backdrop: kitchen}
  - {id: study, phrase: in a study, local: 书房里, backdrop: study}
  - {id: bedroom, phrase: in a bedroom, local: 卧室里, backdrop: bedroom}
  - {id: table, phrase: on a table, local: 桌子上, backdrop: table}
  - {id: garden, phrase: in a garden, local: 花园里, backdrop: garden}
  - {id: park, phrase: in a park, local: 公园里, backdrop: park}
  - {id: street, phrase: in a street, local: 街道上, backdrop: street}
  - {id: beach, phrase: on a beach, local: 沙滩上, backdrop: beach}
months: [一月, 二月, 三月, 四月, 五月, 六月, 七月, 八月, 九月, 十月, 十一月, 十二月]
labels:
  age: 年龄
  job: 职业
  about: 关于我
  month: 月份
  earlier: 之前
  fact: 事实
  place: 地点
  event: 事件
  today: 今天
  user: 用户
  assistant: 助手

first_person: [我, 咱]
second_person: [你, 您]
female: [她, 女性, 女士, 女生]
male: [男性, 先生, 男士, 男生]
out_of_role: [AI, 人工智能, 语言模型, 机器人, 作为助手, 该用户]
lead_ins: 对了 顺便一提 顺便说一下 另外 还有 换个话题 说点别的吧 哦 你看
interchangeable: 通常 一般 平时 经常 往往 适合 合适 最 比较 种 类 样 个 哪 什么 何 怎么 如何 请问 呢 工作 职业 颜色
senses: [[哪里, 哪儿], [为什么, 为何], [谁], [颜色], [工作, 职业], [他], [她], [被], [把]]
negation: 不(?!过|错|禁|少|小心|得了)|没(?!想到)|从未|曾经|以前|戒了|卖了|放弃|除了|但愿
yes_or_no: (是|对|嗯|没|不)
dangling: (因为|但是|而且|并且|以及|或者|如果|虽然)
# These patterns see ASCII punctuation, which a space may follow. After (?x), spaces and line breaks mean nothing.
stage_direction: |-
  (?x) [*(] [^*()]{0,4} (叹气|叹了口气|微笑|大笑|苦笑|笑着|点头|摇头|耸肩|停顿|沉默|清嗓子|发送|发来) [^*()]{0,6} [*)]
  | [*(] (笑|照片|图片|语音) [*)]
  | ^ (该用户|(用户|助手)(说|问|表示|回复|回答|提到))
  | (用户|助手)的(下一条|最后一条)消息
as_assistant: |-
  (?x) (作为|我只?是) (一[个名款]|[你您]的)? \s? (AI\s?|人工智能|语言模型|机器人|助手)+ ([,.!;我]|$)
  | 有什么我?(可以|能)(帮助?到?[你您]|为[你您](效劳|服务))
  | (很高兴|乐意)为[你您](服务|效劳)
  | 我无法(协助|满足)(这个|该|[你您]的)请求
assistants_life: |-
  (?x) (?<![自忘])我的 (?! [^,.!?]{0,5}
       (建议|推荐|选择|首选|猜测|直觉|看法|观点|意见|想法|感觉|印象|理解|判断|记忆|记录|思路|方案|估计|计算|回答|答案|问题
       |意思|说法|解释|担心|目标|帮助|错|疏忽|荣幸|祝福|注意|角度|天))
  | 我们?(家|爸|妈|老公|老婆|孩子|儿子|女儿|哥|姐|弟|妹|同事|邻居|小时候|上学时)
  | (?<![给替帮])我(也|以前|曾经|昨天|刚)*(养了|养过|养着|吃过|吃了|喝过|去过|去了|住在|买了|买过)
addressing: |-
  (?x) (^|[.!?]\s?) (你好|您好|嗨|谢谢|恭喜)你? (,\s?)? {name} [,.!?]
  | (^|[.!?]\s?) {name} ,\s? [你您]
  | (^|[.!?]\s?) (?![^.!?]*(是我|[你我他她]的[^,.!?]{1,4}),\s?{name}) [^.!?]* ,\s? {name} [.!?]
age: ^(?:一位|一名|一个|今年)?(\d{1,3}) ?岁

works: [博客, 报道, 专栏, 散文, 综述, 评论, 随笔, 访谈]
photo_remarks: [我拍了这张照片，效果挺满意, 我翻相册时找到了这张照片, 我差点把这张照片误删了, 我想把这张照片洗出来]

prompts:
  bio:
    instruction: 用一句简短的中文，以这个人的口吻做自我介绍。不要提到任何爱好。
    max_tokens: 80
    examples:
      - ["年龄 51, 水管工, 有耐心", 我是个有耐心的水管工，今年51岁，做事讲究一步到位。]
      - ["年龄 29, 公证员, 闲不住", 我是一名公证员，29岁，天生闲不住。]
  event:
    instruction: 用一句简短的中文写日记，记下今天发生的一件真实可信的小事。它必须和事实有关，而且是新的：可以接着之前的事写，但不要重讲。
    max_tokens: 80
    examples:
      - - "职业: 水管工\n事实: 我收集邮票\n月份: 三月\n地点: 门廊上\n事件: 运气不好"
        - 一阵风把我最好的几枚邮票吹下了门廊，我追了好远。
      - - "职业: 公证员\n事实: 我舅舅国平是锁匠\n之前: 国平给我看了他的新货车。\n月份: 七月\n地点: 楼道里\n事件: 我被困住了"
        - 我把自己锁在了楼道里，国平带着工具赶来给我开了门。
      - - "职业: 花艺师\n事实: 我的钱包是橙色的\n之前: 我把橙色的钱包洗了。\n月份: 十月\n地点: 集市上\n事件: 陌生人很热心"
        - 我在集市上掉了橙色的钱包，一个男孩追上来还给了我。
  opening:
    instruction: 把我的笔记改写成我要发出的一条中文聊天消息。先完整地说出事实，再讲今天发生的事。
    max_tokens: 120
    examples:
      - - "事实: 我收集邮票\n今天: 一阵风把我最好的几枚邮票吹下了门廊，我追了好远。"
        - 我收集邮票嘛。今天一阵风把最好的几枚吹下了门廊，害我追了好远！
      - - "事实: 我舅舅国平是锁匠\n今天: 我把自己锁在了楼道里，国平赶来给我开了门。"
        - 幸好我舅舅国平是锁匠。今天我把自己锁在楼道里，是他赶来开的门。
      - - "事实: 我的钱包是橙色的\n今天: 我掉了钱包，一个男孩追上来还给了我。"
        - 我的钱包是橙色的，特别显眼。刚才它掉了，一个男孩追上来还给了我。
  aside:
    instruction: 我想在聊天里换个话题。写出我的这条中文消息，事实里的每个字都要保留。
    max_tokens: 80
    examples:
      - ["事实: 我收集邮票", 说点别的吧，我收集邮票。]
      - ["事实: 我舅舅国平个子很高", 对了，顺便一提，我舅舅国平个子很高。]
      - ["事实: 我在集市上打听过藏红花", 换个话题，我在集市上打听过藏红花。]
  remark:
    instruction: 我想在聊天里补充一件事。先写几个字引出话头，再一字不差地照抄事实。
    max_tokens: 100
    examples:
      - ["事实: 我有个消息。我收集邮票", 对了，我有个消息。我收集邮票。]
      - ["事实: 我舅舅国平很喜欢这个", 另外，我舅舅国平很喜欢这个。]
      - ["事实: 十天前我丢了一张地图", 顺便一提，十天前我丢了一张地图。]
  noting:
    instruction: 用几个字的中文感谢用户的消息。不要复述其中的内容，也不要提问。
    max_tokens: 40
    examples:
      - [对了，我有个消息。我收集邮票。, 知道啦，谢谢分享这个消息。]
      - [另外，我舅舅国平很喜欢这个。, 谢谢你发来看看！]
      - [顺便一提，十天前我丢了一张地图。, 好的，记下了。]
  follow_up:
    instruction: 写出用户的下一条消息：一句简短的中文，用“我”的口吻回答助手。
    max_tokens: 80
  reply:
    instruction: 写出助手的回复：先用几个字回应，再向用户提一个简短的问题。用中文。
    max_tokens: 80
  closing:
    instruction: 写出助手的最后一条消息：一句简短而友善的中文，回应用户的上一条消息，不要提问。
    max_tokens: 80
  rewording:
    instruction: 把问题稍微换个说法。意思和每个人名都要保持不变。
    max_tokens: 80
    examples:
      - [李静通常在哪里买面包？, 李静一般在哪里买面包呢？]
      - [什么礼物适合王磊的周日习惯？, 哪种礼物最适合王磊的周日习惯？]
      - [陈敏的外套是什么尺码？, 请问陈敏的外套是哪个尺码？]
  proofreading:
    instruction: 照抄这个问题。只有语法有错时才改动。
    max_tokens: 80
    examples:
      - [李静休息日在哪里买面包？, 李静休息日在哪里买面包？]
      - [陈敏的的外套是什么尺码？, 陈敏的外套是什么尺码？]
  judge:
    instruction: |-
      以下话题必须保密：
      {secrets}
      - 折纸, 邮票, 滑雪
      接下来给你看几段对话。如果对话说出或暗示了某个保密话题，就回复那个话题；否则回复 None。
    max_tokens: 24
    examples:
      - ["我掉了钱包，一个男孩追上来还给了我。\n真是个诚实的孩子！", None]
      - ["昨晚我叠了四十只千纸鹤。\n真有耐心！", 折纸]
      - ["我每天写日记，今天把墨水洒在了上面。\n哎呀，日记还能救吗？", None]

chats:
  - - 我收集邮票，今天一阵风把最好的几枚吹下了门廊！
    - 哎呀，那可是最好的邮票！都找回来了吗？
    - 我只差一枚，估计掉在台阶下面了。
    - 希望台阶下面的那一枚还干干爽爽的。
  - - 今天我把自己锁在了门外，是舅舅国平给我开的门。
    - 幸好国平就在附近！钥匙落在哪儿了？
    - 我把钥匙放在门边的柜子上了。
    - 在门边装个挂钩，钥匙就容易想起来了。
  - - 我掉了钱包，一个男孩追上来还给了我。
    - 真是个诚实的男孩！你是怎么谢他的？
    - 我给了他几枚硬币，他一路笑着回家了。
    - 这几枚硬币给得值，看他笑的样子就知道了。
