# The built-in Chinese catalog. Ids, cut-outs and the English names that models draw and verify come from en.yaml.
extends: en
language: zh

places:
  - {id: living room, local: 客厅里}
  - {id: kitchen, local: 厨房里}
  - {id: study, local: 书房里}
  - {id: bedroom, local: 卧室里}
  - {id: table, local: 桌子上}
  - {id: bathroom, local: 浴室里}
  - {id: hallway, local: 门厅里}
  - {id: garage, local: 车库里}
  - {id: workplace, local: 单位里}
  - {id: garden, local: 花园里}
  - {id: park, local: 公园里}
  - {id: street, local: 街道上}
  - {id: beach, local: 沙滩上}
  - {id: outdoors, local: 户外}

traits:
  - id: takeaway
    question: "{name}最常点哪种餐馆的菜？"
    wordings: ["{name}是哪种餐馆的常客？"]
    recommendation_question: "哪件礼物最合{name}常点的那家餐馆的口味？"
    words: [外卖]
    rival_words: [泰国菜, 印度菜]
    values:
      - {id: japanese, label: 日料, fact: 我最常点的是日料, words: [日料, 日本菜, 寿司, 刺身], thing: {local: 一块寿司},
         recommendations: [味噌和现磨山葵], gift: {local: 一份便当}}
      - {id: mexican, label: 墨西哥菜, fact: 我最常点的是墨西哥菜, words: [墨西哥, 塔可], thing: {local: 一个塔可},
         recommendations: [烟熏辣椒莎莎酱], gift: {local: 一个牛肉豆泥卷}}
      - {id: american, label: 美式快餐, fact: 我最常点的是美式快餐, words: [美式快餐, 汉堡], thing: {local: 一个汉堡},
         recommendations: [炸鸡配奶昔的套餐券], gift: {local: 一份薯条}}
      - {id: chinese, label: 中餐, fact: 我最常点的是中餐, words: [中餐, 饺子, 水饺], thing: {local: 一个饺子},
         recommendations: [双人北京烤鸭券], gift: {local: 一块月饼}}
      - {id: lebanese, label: 黎巴嫩菜, fact: 我最常点的是黎巴嫩菜, words: [黎巴嫩, 鹰嘴豆],
         thing: {local: 一盘炸鹰嘴豆丸}, recommendations: [中东芝麻酱和扎塔香料], gift: {local: 一个皮塔饼}}

  - id: evening-drink
    question: "{name}晚上出去聚会时点什么喝？"
    wordings: ["{name}在酒吧通常点什么？"]
    recommendation_question: "哪项活动适合{name}在酒吧常点的东西？"
    words: [小酌]
    values:
      - {id: beer, label: 啤酒, fact: 我在酒吧总是点啤酒, words: [啤酒, 扎啤], thing: {local: 一扎啤酒},
         recommendations: [参观精酿工坊和麦芽车间]}
      - {id: martini, label: 马天尼, fact: 我在酒吧总是点马天尼, words: [马天尼, 鸡尾酒], thing: {local: 一杯马天尼},
         recommendations: [学用金酒和味美思调配]}
      - {id: whisky, label: 威士忌, fact: 我在酒吧总是点威士忌, words: [威士忌], thing: {local: 一杯威士忌},
         recommendations: [苏格兰单一麦芽品鉴会]}
      - {id: champagne, label: 香槟, fact: 我在酒吧总是点香槟, words: [香槟, 起泡酒], thing: {local: 两杯香槟},
         recommendations: [探访法国兰斯的气泡佳酿酒庄]}
      - {id: sake, label: 清酒, fact: 我在酒吧总是点清酒, words: [清酒], thing: {local: 一壶清酒},
         recommendations: [京都纯米大吟酿品鉴会]}

  - id: afternoon-drink
    question: "{name}每天下午喝什么？"
    wordings: ["{name}下午习惯喝哪种饮品？"]
    recommendation_question: "哪件礼物适合{name}下午常喝的饮品？"
    values:
      - {id: tea, label: 一壶热茶, fact: 我每天下午都喝一壶热茶, words: [热茶, 茶壶, 泡茶], thing: {local: 一把茶壶},
         recommendations: [明前龙井礼盒]}
      - {id: boba, label: 珍珠奶茶, fact: 我每天下午都喝珍珠奶茶, words: [奶茶], thing: {local: 一杯珍珠奶茶},
         recommendations: [木薯粉圆和粗吸管]}
      - {id: mate, label: 马黛茶, fact: 我每天下午都喝马黛茶, words: [马黛], thing: {local: 一个马黛茶葫芦},
         recommendations: [阿根廷银质滤嘴]}
      - {id: juice, label: 果汁, fact: 我每天下午都喝果汁, words: [果汁], thing: {local: 一盒果汁},
         recommendations: [手动压橙器]}
      - {id: milk, label: 牛奶, fact: 我每天下午都喝牛奶, words: [牛奶, 鲜奶], thing: {local: 一杯牛奶},
         recommendations: [牧场鲜乳每日配送]}

  - id: coffee
    question: "{name}在家用什么器具冲咖啡？"
    wordings: ["{name}早上的提神饮品是用什么做的？"]
    recommendation_question: "哪件礼物适合{name}在家冲咖啡的方式？"
    words: [咖啡]
    values:
      - {id: moka, label: 摩卡壶, fact: 我用摩卡壶做咖啡, words: [摩卡壶], thing: {local: 一只摩卡壶},
         recommendations: [燃气灶小炉架和备用胶圈]}
      - {id: press, label: 法压壶, fact: 我用法压壶做咖啡, words: [法压壶], thing: {local: 一只法压壶},
         recommendations: [活塞杆上的替换金属网]}
      - {id: pour-over, label: 手冲滤杯, fact: 我用手冲滤杯做咖啡, words: [手冲, 滤杯], thing: {local: 一只手冲滤杯},
         recommendations: [细嘴壶和锥形纸]}
      - {id: espresso, label: 意式机, fact: 我用意式机做咖啡, words: [意式机, 意式咖啡机],
         thing: {local: 一台意式咖啡机}, recommendations: [不锈钢压粉锤和敲渣桶]}
      - {id: cezve, label: 土耳其铜壶, fact: 我用土耳其铜壶做咖啡, words: [土耳其, 铜壶],
         thing: {local: 一只长柄小铜壶}, recommendations: [加了豆蔻的极细粉和热沙炉]}

  - id: cuisine
    question: "{name}在家常做哪国菜？"
    wordings: ["{name}最常照着哪国的食谱下厨？"]
    recommendation_question: "哪件礼物适合{name}常做的菜？"
    words: [菜系]
    values:
      - {id: chinese, label: 中国菜, fact: 我在家多半做中国菜, words: [中国菜, 中餐, 蒸笼], thing: {local: 一个竹蒸笼},
         recommendations: [花椒和绍兴黄酒], gift: {local: 一双筷子}}
      - {id: italian, label: 意大利菜, fact: 我在家多半做意大利菜, words: [意大利, 意面, 千层面],
         thing: {local: 一台意面机}, recommendations: [帕尔马干酪和松露], gift: {local: 一盘番茄肉酱通心粉}}
      - {id: mexican, label: 墨西哥菜, fact: 我在家多半做墨西哥菜, words: [墨西哥, 玉米饼],
         thing: {local: 一个玉米饼压饼器}, recommendations: [烟熏辣椒和莎莎酱], gift: {local: 一个牛油果}}
      - {id: moroccan, label: 摩洛哥菜, fact: 我在家多半做摩洛哥菜, words: [摩洛哥, 塔吉锅], thing: {local: 一口塔吉锅},
         recommendations: [北非综合香料和腌柠檬], gift: {local: 一袋古斯米}}
      - {id: swiss, label: 瑞士菜, fact: 我在家多半做瑞士菜, words: [瑞士, 奶酪火锅], thing: {local: 一套奶酪火锅},
         recommendations: [阿尔卑斯山区的樱桃白兰地], gift: {local: 一盘煎土豆丝饼}}

  - id: seasoning
    question: "{name}几乎每道菜都放什么？"
    wordings: ["{name}做菜最爱用哪种味道？"]
    recommendation_question: "哪件礼物适合{name}做菜最爱用的味道？"
    words: [调味]
    values:
      - {id: garlic, label: 大蒜, fact: 我几乎每道菜都放大蒜, words: [大蒜, 蒜头, 蒜末], thing: {local: 一头大蒜},
         recommendations: [剥瓣器和去口气的含片]}
      - {id: chilli, label: 辣椒, fact: 我几乎每道菜都放辣椒, words: [辣椒], thing: {local: 一根红辣椒},
         recommendations: [够劲的湘味剁酱]}
      - {id: ginger, label: 生姜, fact: 我几乎每道菜都放生姜, words: [生姜, 姜丝, 姜片], thing: {local: 一块生姜},
         recommendations: [磨辛香根茎的陶瓷擦板]}
      - {id: lemon, label: 柠檬, fact: 我几乎每道菜都放柠檬, words: [柠檬], thing: {local: 一个柠檬},
         recommendations: [挤酸汁的手压夹]}
      - {id: herbs, label: 新鲜香草, fact: 我几乎每道菜都放新鲜香草, words: [香草, 罗勒, 欧芹],
         thing: {local: 一枝香草}, recommendations: [切碎绿叶用的半月刀]}

  - id: preserves
    question: "{name}每年夏天用什么熬酱？"
    wordings: ["{name}每年把什么煮好装瓶？"]
    recommendation_question: "哪件礼物适合{name}每年熬的酱？"
    words: [果酱]
    values:
      - {id: strawberries, label: 草莓, fact: 我每年夏天都用草莓熬酱, words: [草莓], thing: {local: 一颗草莓},
         recommendations: [去蒂器和丹东大棚采摘券]}
      - {id: peaches, label: 桃子, fact: 我每年夏天都用桃子熬酱, words: [桃子, 蜜桃], thing: {local: 一个桃子},
         recommendations: [给带绒毛的果实去皮的小刀]}
      - {id: cherries, label: 樱桃, fact: 我每年夏天都用樱桃熬酱, words: [樱桃], thing: {local: 两颗樱桃},
         recommendations: [给小红果去核的夹子]}
      - {id: blueberries, label: 蓝莓, fact: 我每年夏天都用蓝莓熬酱, words: [蓝莓], thing: {local: 几颗蓝莓},
         recommendations: [采小浆果的梳齿铲和酸性土]}
      - {id: pears, label: 梨, fact: 我每年夏天都用梨熬酱, words: [用梨, 个梨, 梨子], thing: {local: 一个梨},
         recommendations: [库尔勒果园的认养券]}

  - id: fruit
    question: "{name}每天都吃哪种果蔬？"
    wordings: ["{name}为了健康每天吃什么？"]
    recommendation_question: "哪件礼物适合{name}每天吃的果蔬？"
    words: [蔬果]
    values:
      - {id: apple, label: 苹果, fact: 我为了健康每天都吃苹果, words: [苹果], thing: {local: 一个苹果},
         recommendations: [烟台红富士礼盒]}
      - {id: banana, label: 香蕉, fact: 我为了健康每天都吃香蕉, words: [香蕉], thing: {local: 一根香蕉},
         recommendations: [挂整串弯弯黄果的架子]}
      - {id: orange, label: 橙子, fact: 我为了健康每天都吃橙子, words: [橙子, 脐橙], thing: {local: 一个橙子},
         recommendations: [赣南柑橘园的采摘券]}
      - {id: carrot, label: 胡萝卜, fact: 我为了健康每天都吃胡萝卜, words: [胡萝卜], thing: {local: 一根胡萝卜},
         recommendations: [兔子也爱啃的脆甜菜条]}
      - {id: broccoli, label: 西兰花, fact: 我为了健康每天都吃西兰花, words: [西兰花], thing: {local: 一棵西兰花},
         recommendations: [焯绿色小菜朵用的漏篮]}

  - id: lunch
    question: "{name}中午通常吃什么？"
    wordings: ["{name}中午那顿习惯吃什么？"]
    recommendation_question: "哪件礼物适合{name}中午常吃的东西？"
    words: [午饭, 午餐]
    values:
      - {id: sandwich, label: 三明治, fact: 我午饭通常吃三明治, words: [三明治], thing: {local: 一个三明治},
         recommendations: [切片吐司和火腿夹馅]}
      - {id: pizza, label: 比萨, fact: 我午饭通常吃比萨, words: [比萨, 披萨], thing: {local: 一张比萨},
         recommendations: [烘焙石板和马苏里拉]}
      - {id: hot-dog, label: 热狗, fact: 我午饭通常吃热狗, words: [热狗], thing: {local: 一个热狗},
         recommendations: [法兰克福香肠和黄芥末]}
      - {id: banana, label: 一根香蕉, fact: 我午饭通常吃一根香蕉, words: [香蕉], thing: {local: 一根香蕉},
         recommendations: [防压伤的弯形水果盒]}
      - {id: salad, label: 沙拉, fact: 我午饭通常吃沙拉, words: [沙拉], thing: {local: 一份沙拉},
         recommendations: [生菜甩干器和油醋汁]}

  - id: protein
    question: "{name}的三餐多以什么为主？"
    wordings: ["{name}的饮食里最少不了哪样食材？"]
    recommendation_question: "哪件礼物适合{name}最少不了的食材？"
    words: [蛋白质]
    values:
      - {id: eggs, label: 鸡蛋, fact: 我主要靠鸡蛋补充营养, words: [鸡蛋], thing: {local: 一个鸡蛋},
         recommendations: [做溏心口感的计时煮锅]}
      - {id: steak, label: 牛排, fact: 我主要靠牛排补充营养, words: [牛排, 牛肉], thing: {local: 一块生牛排},
         recommendations: [干式熟成的西冷礼盒]}
      - {id: cheese, label: 奶酪, fact: 我主要靠奶酪补充营养, words: [奶酪, 芝士], thing: {local: 一块奶酪},
         recommendations: [卡门贝尔和切割钢丝]}
      - {id: beans, label: 芸豆, fact: 我主要靠芸豆补充营养, words: [芸豆], thing: {local: 一堆红芸豆},
         recommendations: [炖干杂粮的高压锅]}
      - {id: prawns, label: 大虾, fact: 我主要靠大虾补充营养, words: [大虾, 虾仁], thing: {local: 一只大虾},
         recommendations: [海鲜剥壳去线器]}

  - id: treat
    question: "{name}每周五用什么犒劳自己？"
    wordings: ["{name}周五解馋吃什么？"]
    recommendation_question: "哪件礼物适合{name}周五解馋的东西？"
    values:
      - {id: cake, label: 蛋糕, fact: 我每周五都用蛋糕犒劳自己, words: [蛋糕], thing: {local: 一个蛋糕},
         recommendations: [活底模具和裱花袋]}
      - {id: doughnut, label: 甜甜圈, fact: 我每周五都用甜甜圈犒劳自己, words: [甜甜圈], thing: {local: 一个甜甜圈},
         recommendations: [撒糖针的油炸面包环]}
      - {id: pizza, label: 比萨, fact: 我每周五都用比萨犒劳自己, words: [比萨, 披萨], thing: {local: 一张比萨},
         recommendations: [那不勒斯窑烤薄饼券]}
      - {id: hot-dog, label: 热狗, fact: 我每周五都用热狗犒劳自己, words: [热狗], thing: {local: 一个热狗},
         recommendations: [烟熏香肠和长条软面包]}
      - {id: ice-cream, label: 冰淇淋, fact: 我每周五都用冰淇淋犒劳自己, words: [冰淇淋, 冰激凌, 雪糕],
         thing: {local: 一碗冰淇淋}, recommendations: [挖球勺和脆皮筒]}

  - id: snack
    question: "{name}两餐之间爱吃什么？"
    wordings: ["{name}手边常备什么小吃？"]
    recommendation_question: "哪件礼物适合{name}两餐之间爱吃的东西？"
    words: [零食]
    rival_words: [甜甜圈]
    values:
      - {id: popcorn, label: 爆米花, fact: 我两餐之间爱吃爆米花, words: [爆米花], thing: {local: 一桶爆米花},
         recommendations: [影院同款焦糖膨化机]}
      - {id: chocolate, label: 巧克力, fact: 我两餐之间爱吃巧克力, words: [巧克力], thing: {local: 一板巧克力},
         recommendations: [可可松露礼盒]}
      - {id: pretzels, label: 椒盐卷饼, fact: 我两餐之间爱吃椒盐卷饼, words: [椒盐卷饼, 碱水结],
         thing: {local: 一个椒盐卷饼}, recommendations: [巴伐利亚碱水面包]}
      - {id: biscuits, label: 饼干, fact: 我两餐之间爱吃饼干, words: [饼干, 曲奇], thing: {local: 一块饼干},
         recommendations: [丹麦黄油酥点铁盒]}
      - {id: peanuts, label: 花生, fact: 我两餐之间爱吃花生, words: [花生], thing: {local: 一颗带壳花生},
         recommendations: [下酒的红衣坚果仁]}

  - id: cooking
    question: "{name}晚饭通常做什么？"
    wordings: ["{name}多数晚上给自己做哪类吃的？"]
    recommendation_question: "哪件礼物适合{name}常做的晚饭？"
    values:
      - {id: salads, label: 凉拌沙拉, fact: 我晚饭通常做凉拌沙拉, words: [沙拉, 凉拌, 切菜, 砧板],
         sound: {local: 刀在砧板上切菜的声音}, recommendations: [油醋汁和甩干器]}
      - {id: stir-fries, label: 小炒, fact: 我晚饭通常做小炒, words: [小炒, 炒菜, 滋滋],
         sound: {local: 油锅滋滋作响的声音}, recommendations: [长柄铁铲和防溅围裙]}
      - {id: smoothies, label: 果昔, fact: 我晚饭通常做果昔, words: [果昔, 搅拌机], sound: {local: 搅拌机运转的声音},
         recommendations: [冷冻莓子和随行杯]}
      - {id: ready-meals, label: 速食便当, fact: 我晚饭通常做速食便当, words: [速食, 微波炉],
         sound: {local: 微波炉嗡嗡的声音}, recommendations: [加热即吃的冷藏盒饭]}
      - {id: noodles, label: 泡面, fact: 我晚饭通常做泡面, words: [泡面, 方便面, 水壶], sound: {local: 水壶烧开的哨声},
         recommendations: [整箱袋装拉面和火腿肠]}

  - id: avoided-food
    question: "{name}吃东西要避开什么？"
    wordings: ["{name}忌口的是什么？"]
    recommendation_question: "哪件礼物照顾到了{name}的忌口？"
    words: [过敏]
    values:
      - {id: gluten, label: 麸质, fact: 我吃东西必须避开麸质, words: [麸质], recommendations: [不含小麦的面包]}
      - {id: lactose, label: 乳糖, fact: 我吃东西必须避开乳糖, words: [乳糖], recommendations: [用燕麦代替奶的甜品]}
      - {id: shellfish, label: 甲壳类海鲜, fact: 我吃东西必须避开甲壳类海鲜, words: [甲壳类],
         recommendations: [不放虾蟹的烩饭]}
      - {id: caffeine, label: 咖啡因, fact: 我吃东西必须避开咖啡因, words: [咖啡因],
         recommendations: [不提神的南非路易波士茶]}
      - {id: sodium, label: 高钠食品, fact: 我吃东西必须避开高钠食品, words: [高钠], recommendations: [无盐香料粉]}

  - id: decor
    question: "{name}的家是什么风格？"
    wordings: ["{name}把家布置成了什么风格？"]
    recommendation_question: "哪件礼物适合{name}家里的风格？"
    words: [装修风格]
    values:
      - {id: nautical, label: 航海风, fact: 我家布置成了航海风, words: [航海, 灯塔], thing: {local: 一座灯塔模型},
         recommendations: [黄铜舷窗镜], gift: {local: 一只船锚}}
      - {id: seventies, label: 七十年代复古风, fact: 我家布置成了七十年代复古风, words: [七十年代, 熔岩灯],
         thing: {local: 一盏熔岩灯}, recommendations: [焦橙色长绒地毯], gift: {local: 一个迪斯科球}}
      - {id: chinese, label: 古典中式, fact: 我家布置成了古典中式, words: [中式, 青花瓷], thing: {local: 一只青花瓷罐},
         recommendations: [红木屏风], gift: {local: 一把折扇}}
      - {id: industrial, label: 工业风, fact: 我家布置成了工业风, words: [工业风, 水管台灯],
         thing: {local: 一盏铁水管台灯}, recommendations: [带铆钉的旧厂房高脚凳], gift: {local: 一个齿轮摆件}}
      - {id: bohemian, label: 波西米亚风, fact: 我家布置成了波西米亚风, words: [波西米亚, 流苏],
         thing: {local: 一个流苏绳编靠垫}, recommendations: [基里姆花毯和藤制坐墩], gift: {local: 一张捕梦网}}

  - id: plants
    question: "{name}在屋里养什么植物？"
    wordings: ["{name}在家照料哪种植物？"]
    recommendation_question: "哪件礼物适合{name}在屋里养的植物？"
    words: [绿植]
    values:
      - {id: cacti, label: 仙人掌, fact: 我在屋里养仙人掌, words: [仙人掌, 仙人球], thing: {local: 一株仙人掌},
         recommendations: [沙漠颗粒土和防刺手套]}
      - {id: orchids, label: 蝴蝶兰, fact: 我在屋里养蝴蝶兰, words: [蝴蝶兰, 兰花], thing: {local: 一株蝴蝶兰},
         recommendations: [水苔和固定花梗的小夹子]}
      - {id: bonsai, label: 盆景, fact: 我在屋里养盆景, words: [盆景], thing: {local: 一座松树盆景},
         recommendations: [蟠扎铝丝和修枝剪]}
      - {id: ferns, label: 蕨类, fact: 我在屋里养蕨类, words: [蕨], thing: {local: 一丛蕨类},
         recommendations: [给喜阴羽叶加湿的喷壶]}
      - {id: flytraps, label: 捕蝇草, fact: 我在屋里养捕蝇草, words: [捕蝇草, 食虫植物], thing: {local: 一株捕蝇草},
         recommendations: [面包虫干和投喂镊子]}

  - id: flowers
    question: "{name}每周买什么花回家？"
    wordings: ["{name}喜欢在家里摆什么花？"]
    recommendation_question: "哪趟出游适合{name}每周买的花？"
    words: [花店]
    values:
      - {id: sunflowers, label: 向日葵, fact: 我每周都买向日葵回家, words: [向日葵], thing: {local: 一枝向日葵},
         recommendations: [去看梵高的金黄色静物画]}
      - {id: tulips, label: 郁金香, fact: 我每周都买郁金香回家, words: [郁金香], thing: {local: 一枝郁金香},
         recommendations: [春天去荷兰看球根花田]}
      - {id: roses, label: 玫瑰, fact: 我每周都买玫瑰回家, words: [玫瑰], thing: {local: 一枝玫瑰},
         recommendations: [去保加利亚看带刺的精油花田]}
      - {id: daisies, label: 雏菊, fact: 我每周都买雏菊回家, words: [雏菊], thing: {local: 一枝雏菊},
         recommendations: [去白瓣黄心的野花草地编花环]}
      - {id: hyacinths, label: 风信子, fact: 我每周都买风信子回家, words: [风信子], thing: {local: 一枝风信子},
         recommendations: [去学水培浓香的穗状球根花]}

  - id: vegetable
    question: "{name}自己种什么菜？"
    wordings: ["{name}每年夏天收获什么？"]
    recommendation_question: "哪件礼物适合{name}种的菜？"
    words: [菜园, 园艺]
    values:
      - {id: tomatoes, label: 西红柿, fact: 我每年夏天都收自己种的西红柿, words: [西红柿, 番茄],
         thing: {local: 一个西红柿}, recommendations: [熬酸甜意面酱的研磨器]}
      - {id: aubergines, label: 茄子, fact: 我每年夏天都收自己种的茄子, words: [茄子], thing: {local: 一根茄子},
         recommendations: [紫皮长条品种的嫁接苗]}
      - {id: cucumbers, label: 黄瓜, fact: 我每年夏天都收自己种的黄瓜, words: [黄瓜], thing: {local: 一根黄瓜},
         recommendations: [爬藤网和腌脆条的坛子]}
      - {id: potatoes, label: 土豆, fact: 我每年夏天都收自己种的土豆, words: [土豆, 马铃薯], thing: {local: 一个土豆},
         recommendations: [存放块茎的麻袋]}
      - {id: sweetcorn, label: 玉米, fact: 我每年夏天都收自己种的玉米, words: [玉米], thing: {local: 一根玉米},
         recommendations: [给棒子脱粒的小工具]}

  - id: collection
    question: "{name}收藏什么？"
    wordings: ["{name}的架子上摆满了什么？"]
    recommendation_question: "哪件礼物适合{name}的收藏？"
    rival_words: [仙人掌, 套娃]
    values:
      - {id: teddies, label: 泰迪熊, fact: 我收藏泰迪熊, words: [泰迪熊, 玩具熊], thing: {local: 一只泰迪熊},
         recommendations: [古董马海毛玩偶]}
      - {id: vases, label: 花瓶, fact: 我收藏花瓶, words: [花瓶], thing: {local: 一只花瓶},
         recommendations: [手工吹制的细颈插枝器皿]}
      - {id: plants, label: 盆栽, fact: 我收藏盆栽, words: [盆栽], thing: {local: 一株盆栽},
         recommendations: [稀有的斑叶扦插苗]}
      - {id: handbags, label: 手提包, fact: 我收藏手提包, words: [手提包], thing: {local: 一个手提包},
         recommendations: [名牌中古链条挎袋]}
      - {id: keyboards, label: 键盘, fact: 我收藏键盘, words: [键盘], thing: {local: 一个电脑键盘},
         recommendations: [客制化青轴和拔轴器]}

  - id: storage
    question: "{name}把杂物收在哪里？"
    wordings: ["{name}整理屋子时把东西放进什么里？"]
    recommendation_question: "哪件礼物适合{name}的收纳方式？"
    values:
      - {id: baskets, label: 藤篮, fact: 我把杂物都收在藤篮里, words: [藤篮, 藤编], thing: {local: 一个藤篮},
         recommendations: [配柳条筐的亚麻内衬]}
      - {id: crates, label: 塑料箱, fact: 我把杂物都收在塑料箱里, words: [塑料箱], thing: {local: 一个透明塑料箱},
         recommendations: [可叠放的卡扣盖]}
      - {id: chest, label: 木箱, fact: 我把杂物都收在木箱里, words: [木箱], thing: {local: 一口木箱},
         recommendations: [蜂蜡和黄铜合页]}
      - {id: cabinet, label: 文件柜, fact: 我把杂物都收在文件柜里, words: [文件柜], thing: {local: 一个文件柜},
         recommendations: [带索引签的吊挂夹]}
      - {id: trolley, label: 小推车, fact: 我把杂物都收在小推车里, words: [小推车], thing: {local: 一辆三层小推车},
         recommendations: [带锁的静音万向轮]}

  - id: diy
    question: "{name}在家自己动手做哪类活？"
    wordings: ["{name}擅长哪类家庭维护？"]
    recommendation_question: "哪件礼物适合{name}擅长的家庭维护？"
    words: [修修补补]
    values:
      - {id: plumbing, label: 通下水道, fact: 我在家自己动手通下水道, words: [下水道, 皮搋子],
         thing: {local: 一个皮搋子}, recommendations: [龙头垫圈和生料带], gift: {local: 一个花洒}}
      - {id: carpentry, label: 做木工, fact: 我在家自己动手做木工, words: [木工, 手锯], thing: {local: 一把手锯},
         recommendations: [凿子和刨子], gift: {local: 一段木料}}
      - {id: wiring, label: 修电路, fact: 我在家自己动手修电路, words: [电路, 螺丝刀], thing: {local: 一把绝缘螺丝刀},
         recommendations: [空气开关和接线端子], gift: {local: 一个插头}}
      - {id: servicing, label: 保养发动机, fact: 我在家自己动手保养发动机, words: [发动机, 扳手],
         thing: {local: 一把扳手}, recommendations: [火花塞和润滑油], gift: {local: 一个备胎}}
      - {id: decorating, label: 翻新墙面, fact: 我在家自己动手翻新墙面, words: [墙面, 滚筒刷],
         thing: {local: 一把油漆滚筒刷}, recommendations: [防尘布和美纹纸], gift: {local: 一桶涂料}}

  - id: scent
    question: "{name}用什么让家里好闻？"
    wordings: ["{name}靠什么给房间添味道？"]
    recommendation_question: "哪件礼物适合{name}给房间添味道的方式？"
    words: [香氛]
    values:
      - {id: candles, label: 蜡烛, fact: 我用蜡烛让家里好闻, words: [蜡烛], thing: {local: 一支蜡烛},
         recommendations: [剪芯钳和灭火罩]}
      - {id: incense, label: 线香, fact: 我用线香让家里好闻, words: [线香, 焚香], thing: {local: 一炷点燃的线香},
         recommendations: [接灰的檀木托]}
      - {id: reeds, label: 藤条扩香, fact: 我用藤条扩香让家里好闻, words: [藤条, 扩香], thing: {local: 一瓶藤条扩香},
         recommendations: [无火精油补充液]}
      - {id: lavender, label: 干薰衣草, fact: 我用干薰衣草让家里好闻, words: [薰衣草], thing: {local: 一束干薰衣草},
         recommendations: [普罗旺斯紫色花穗布囊]}
      - {id: spray, label: 空气清新剂, fact: 我用空气清新剂让家里好闻, words: [喷雾, 清新剂], thing: {local: 一罐空气清新剂},
         recommendations: [可重复灌装的按压瓶]}

  - id: neighbourhood
    question: "{name}住在什么旁边？"
    wordings: ["{name}家附近有什么？"]
    recommendation_question: "哪件礼物适合{name}住的地方？"
    values:
      - {id: church, label: 教堂, fact: 我住在教堂旁边, words: [教堂, 钟声], sound: {local: 悠扬的钟声},
         picture: {local: 一座教堂}, recommendations: [讲本堂区尖塔历史的画册]}
      - {id: railway, label: 铁路, fact: 我住在铁路旁边, words: [铁路, 火车], sound: {local: 火车驶过的声音},
         picture: {local: 一座火车站}, recommendations: [铁道迷的观测手册]}
      - {id: hospital, label: 医院, fact: 我住在医院旁边, words: [医院, 救护车, 警笛], sound: {local: 救护车的警笛声},
         picture: {local: 一家医院}, recommendations: [去隔壁病房做志愿者的胸牌]}
      - {id: harbour, label: 港口, fact: 我住在港口旁边, words: [港口, 轮船, 汽笛], sound: {local: 轮船的汽笛声},
         picture: {local: 一艘货轮}, recommendations: [潮汐表和码头地图]}
      - {id: airport, label: 机场, fact: 我住在机场旁边, words: [航站楼, 机场, 飞机],
         sound: {local: 飞机掠过的声音}, picture: {local: 一架起飞的飞机}, recommendations: [跑道观景台的门票]}

  - id: chore
    question: "{name}每天在家负责哪样活？"
    wordings: ["家里哪样活总是归{name}？"]
    recommendation_question: "哪件礼物能帮上{name}每天在家干的活？"
    words: [家务]
    values:
      - {id: floors, label: 清理地毯, fact: 我每天的家务是清理地毯, words: [地毯, 吸尘], sound: {local: 吸尘器的声音},
         recommendations: [滤网和缝隙刷头]}
      - {id: laundry, label: 洗床单, fact: 我每天的家务是洗床单, words: [床单, 洗衣],
         sound: {local: 洗衣机的声音}, recommendations: [晾晒夹和柔顺剂]}
      - {id: houseplants, label: 浇花, fact: 我每天的家务是浇花, words: [浇花, 盆栽, 倒水], sound: {local: 倒水的声音},
         recommendations: [营养液和土壤湿度计]}
      - {id: bathroom, label: 刷厕所, fact: 我每天的家务是刷厕所, words: [厕所, 马桶], sound: {local: 马桶冲水的声音},
         recommendations: [除垢剂和蓝泡泡]}
      - {id: dishes, label: 收拾餐具, fact: 我每天的家务是收拾餐具, words: [餐具, 洗碗, 碗碟],
         sound: {local: 碗碟碰撞的声音}, recommendations: [沥水架和百洁布]}

  - id: breakfast
    question: "{name}早上通常吃什么？"
    wordings: ["{name}每天的第一顿吃什么？"]
    recommendation_question: "哪件礼物适合{name}每天的第一顿？"
    words: [早饭, 早餐, 甜甜圈]
    values:
      - {id: croissant, label: 牛角包, fact: 我早饭总是吃牛角包, words: [牛角包, 可颂], thing: {local: 一个牛角包},
         recommendations: [法式起酥点心店的礼券]}
      - {id: pancakes, label: 松饼, fact: 我早饭总是吃松饼, words: [松饼], thing: {local: 一摞松饼},
         recommendations: [平底煎盘和枫糖浆]}
      - {id: egg, label: 煎蛋, fact: 我早饭总是吃煎蛋, words: [煎蛋, 荷包蛋], thing: {local: 平底锅里的煎蛋},
         recommendations: [散养母鸡农场的每周配送]}
      - {id: bagel, label: 贝果, fact: 我早饭总是吃贝果, words: [贝果], thing: {local: 一个贝果},
         recommendations: [奶油芝士和烟熏三文鱼]}
      - {id: waffle, label: 华夫饼, fact: 我早饭总是吃华夫饼, words: [华夫], thing: {local: 一块华夫饼},
         recommendations: [比利时格子烤盘]}

  - id: shoes
    question: "{name}早上出门多半穿什么鞋？"
    wordings: ["{name}平时脚上穿什么？"]
    recommendation_question: "哪件礼物适合{name}平时穿的鞋？"
    words: [鞋柜]
    values:
      - {id: heels, label: 高跟鞋, fact: 我早上出门多半穿高跟鞋, words: [高跟鞋], thing: {local: 一只高跟鞋},
         recommendations: [缓解踮脚酸痛的前掌垫]}
      - {id: boots, label: 登山靴, fact: 我早上出门多半穿登山靴, words: [登山靴, 登山鞋], thing: {local: 一只登山靴},
         recommendations: [防水蜡和徒步雪套]}
      - {id: trainers, label: 运动鞋, fact: 我早上出门多半穿运动鞋, words: [运动鞋, 跑鞋], thing: {local: 一只运动鞋},
         recommendations: [慢跑用的减震垫]}
      - {id: flip-flops, label: 人字拖, fact: 我早上出门多半穿人字拖, words: [人字拖], thing: {local: 一只人字拖},
         recommendations: [备用的橡胶夹趾带]}
      - {id: brogues, label: 皮鞋, fact: 我早上出门多半穿皮鞋, words: [皮鞋], thing: {local: 一只皮鞋},
         recommendations: [上光蜡和马毛刷]}

  - id: morning
    question: "{name}早上起来先做什么？"
    wordings: ["{name}的一天从什么开始？"]
    recommendation_question: "哪件礼物适合{name}早上先做的事？"
    values:
      - {id: emails, label: 回邮件, fact: 我早上起来先回邮件, words: [邮件, 键盘, 打字], sound: {local: 敲键盘的声音},
         recommendations: [自动整理收信箱的应用]}
      - {id: tea, label: 泡茶, fact: 我早上起来先泡茶, words: [泡茶, 倒水], sound: {local: 倒水的声音},
         recommendations: [明前龙井和盖碗]}
      - {id: eggs, label: 去捡蛋, fact: 我早上起来先去捡蛋, words: [捡蛋, 母鸡], sound: {local: 母鸡咯咯叫的声音},
         recommendations: [铺窝用的干草]}
      - {id: laundry, label: 洗床单, fact: 我早上起来先洗床单, words: [床单, 洗衣],
         sound: {local: 洗衣机的声音}, recommendations: [折叠晾晒架]}
      - {id: juice, label: 榨橙汁, fact: 我早上起来先榨橙汁, words: [橙汁, 榨汁], sound: {local: 榨汁机的声音},
         recommendations: [赣南柑橘礼盒]}

  - id: sport
    question: "{name}每周参加什么运动？"
    wordings: ["{name}每周固定的运动是什么？"]
    recommendation_question: "哪件礼物适合{name}每周的运动？"
    rival_words: [板球, 壁球]
    values:
      - {id: soccer, label: 足球, fact: 我每周的运动是足球, words: [足球], thing: {local: 一个足球},
         recommendations: [护腿板和守门员手套]}
      - {id: volleyball, label: 排球, fact: 我每周的运动是排球, words: [排球], thing: {local: 一个排球},
         recommendations: [护膝和扣杀拦网训练课]}
      - {id: rugby, label: 橄榄球, fact: 我每周的运动是橄榄球, words: [橄榄球], thing: {local: 一个橄榄球},
         recommendations: [争边和擒抱用的软头盔]}
      - {id: boxing, label: 拳击, fact: 我每周的运动是拳击, words: [拳击], thing: {local: 一只拳击手套},
         recommendations: [沙袋和护齿]}
      - {id: skating, label: 滑冰, fact: 我每周的运动是滑冰, words: [滑冰, 冰刀], thing: {local: 一只冰刀鞋},
         recommendations: [花样旋转和跳跃的私教课]}

  - id: workout
    question: "{name}靠什么保持体形？"
    wordings: ["{name}平时去练什么？"]
    recommendation_question: "哪件礼物适合{name}保持体形的方式？"
    words: [健身]
    rival_words: [晨跑, 普拉提]
    values:
      - {id: swimming, label: 游泳, fact: 我靠游泳保持体形, words: [游泳, 泳镜], thing: {local: 一副泳镜},
         recommendations: [浮板和除氯洗发露]}
      - {id: climbing, label: 攀岩, fact: 我靠攀岩保持体形, words: [攀岩, 镁粉袋, 快挂],
         thing: {local: 一个带快挂的镁粉袋}, recommendations: [抱石馆月卡]}
      - {id: lifting, label: 力量训练, fact: 我靠力量训练保持体形, words: [力量训练, 哑铃], thing: {local: 一只哑铃},
         recommendations: [深蹲腰带和肌酸]}
      - {id: ballet, label: 跳芭蕾, fact: 我靠跳芭蕾保持体形, words: [芭蕾, 足尖鞋], thing: {local: 一只缎面足尖鞋},
         recommendations: [连体练功服和把杆]}
      - {id: yoga, label: 练瑜伽, fact: 我靠练瑜伽保持体形, words: [瑜伽, 软木砖], thing: {local: 卷起的垫子和软木砖},
         recommendations: [拜日式静修营]}

  - id: indoor-exercise
    question: "{name}在家怎么锻炼？"
    wordings: ["{name}不出门时做什么锻炼？"]
    recommendation_question: "哪件礼物适合{name}在家的锻炼？"
    values:
      - {id: ping-pong, label: 打乒乓球, fact: 我在家的锻炼是打乒乓球, words: [乒乓], sound: {local: 乒乓球对打的声音},
         recommendations: [反胶胶皮和底板]}
      - {id: basketball, label: 打篮球, fact: 我在家的锻炼是打篮球, words: [篮球, 运球], sound: {local: 拍篮球的声音},
         recommendations: [壁挂式投射框]}
      - {id: skipping, label: 跳绳, fact: 我在家的锻炼是跳绳, words: [跳绳], sound: {local: 跳绳的声音},
         recommendations: [能数双摇的计数手柄]}
      - {id: treadmill, label: 上跑步机, fact: 我在家的锻炼是上跑步机, words: [跑步机], sound: {local: 跑步机的声音},
         recommendations: [履带润滑油和坡度课程]}
      - {id: boxing, label: 练拳击, fact: 我在家的锻炼是练拳击, words: [拳击, 沙袋], sound: {local: 击打沙袋的声音},
         recommendations: [缠手绷带和护齿]}

  - id: unwind
    question: "{name}晚上怎么放松？"
    wordings: ["{name}一天的最后一小时做什么？"]
    recommendation_question: "哪件礼物适合{name}晚上放松的方式？"
    words: [睡前]
    rival_words: [威士忌, 报纸]
    values:
      - {id: reading, label: 读小说, fact: 我晚上靠读小说放松, words: [小说, 一本书, 看书], thing: {local: 一本书},
         recommendations: [今年的文学奖获奖作品]}
      - {id: television, label: 看电视, fact: 我晚上靠看电视放松, words: [电视, 遥控器], thing: {local: 一个遥控器},
         recommendations: [长篇连续剧的会员卡]}
      - {id: drink, label: 喝两口, fact: 我晚上靠喝两口放松, words: [喝两口, 红酒, 高脚杯], thing: {local: 一只高脚杯},
         recommendations: [开瓶器和波尔多佳酿]}
      - {id: scrolling, label: 刷朋友圈, fact: 我晚上靠刷朋友圈放松, words: [朋友圈, 手机], thing: {local: 一部手机},
         recommendations: [社交平台的免广告年卡]}
      - {id: scrapbooking, label: 做拼贴手账, fact: 我晚上靠做拼贴手账放松, words: [手账, 剪刀],
         thing: {local: 一把剪刀}, recommendations: [和纸胶带和固体胶]}

  - id: sleep-trouble
    question: "{name}夜里常因为什么睡不着？"
    wordings: ["什么最影响{name}的睡眠？"]
    recommendation_question: "哪件礼物能帮{name}睡好？"
    words: [失眠]
    values:
      - {id: light, label: 光线太亮, fact: 我夜里常因为光线太亮睡不着, words: [太亮, 眼罩], thing: {local: 一个眼罩},
         recommendations: [全遮黑窗帘]}
      - {id: noise, label: 邻居太吵, fact: 我夜里常因为邻居太吵睡不着, words: [太吵, 耳塞],
         thing: {local: 一盒海绵耳塞}, recommendations: [墙面隔音板]}
      - {id: cold, label: 脚冷, fact: 我夜里常因为脚冷睡不着, words: [脚冷, 热水袋], thing: {local: 一个热水袋},
         recommendations: [羊毛袜和厚被子]}
      - {id: heat, label: 屋里闷热, fact: 我夜里常因为屋里闷热睡不着, words: [闷热, 风扇], thing: {local: 一台小风扇},
         recommendations: [冰丝凉席]}
      - {id: mosquitoes, label: 蚊子, fact: 我夜里常因为蚊子睡不着, words: [蚊子, 电蚊拍], thing: {local: 一把电蚊拍},
         recommendations: [纱帐和止痒膏]}

  - id: calming-sound
    question: "{name}入睡时放哪种录音？"
    wordings: ["{name}听着什么入睡？"]
    recommendation_question: "哪段新录音能帮{name}入睡？"
    words: [白噪音]
    values:
      - {id: rain, label: 雨声, fact: 我听着雨声入睡, words: [雨声, 下雨], sound: {local: 雨声},
         picture: {local: 一朵雨云}, recommendations: [屋檐下淅淅沥沥的夜晚]}
      - {id: waves, label: 海浪声, fact: 我听着海浪声入睡, words: [海浪], sound: {local: 海浪声},
         picture: {local: 一道海浪}, recommendations: [潮水拍岸的夜晚]}
      - {id: fire, label: 柴火声, fact: 我听着柴火声入睡, words: [柴火, 篝火, 壁炉], sound: {local: 柴火噼啪声},
         picture: {local: 一团火}, recommendations: [炉膛里木头燃烧的夜晚]}
      - {id: crickets, label: 蟋蟀声, fact: 我听着蟋蟀声入睡, words: [蟋蟀, 蛐蛐], sound: {local: 蟋蟀的叫声},
         picture: {local: 一只蟋蟀}, recommendations: [草丛里虫鸣的夏夜]}
      - {id: whales, label: 鲸歌, fact: 我听着鲸歌入睡, words: [鲸], sound: {local: 鲸的歌声}, picture: {local: 一头鲸},
         recommendations: [深洋巨兽的低吟]}

  - id: waking
    question: "{name}早上多半被什么叫醒？"
    wordings: ["是什么让{name}起床的？"]
    recommendation_question: "哪件礼物和叫醒{name}的东西最相配？"
    values:
      - {id: rooster, label: 公鸡, fact: 我早上多半被公鸡叫醒, words: [公鸡, 打鸣], sound: {local: 公鸡打鸣的声音},
         recommendations: [遮光的家禽棚舍]}
      - {id: baby, label: 婴儿, fact: 我早上多半被婴儿叫醒, words: [婴儿, 宝宝], sound: {local: 婴儿的哭声},
         recommendations: [安抚奶嘴和摇篮]}
      - {id: cat, label: 饿了的猫, fact: 我早上多半被饿了的猫叫醒, words: [猫, 喵], sound: {local: 猫叫声},
         recommendations: [定时放小鱼干的喂食器]}
      - {id: bells, label: 教堂的钟, fact: 我早上多半被教堂的钟叫醒, words: [教堂, 钟声], sound: {local: 教堂的钟声},
         recommendations: [登隔壁尖塔的参观券]}
      - {id: dustcart, label: 垃圾车, fact: 我早上多半被垃圾车叫醒, words: [垃圾车], sound: {local: 垃圾车倒车的声音},
         recommendations: [环卫清运时刻表]}

  - id: grooming
    question: "{name}每天梳洗打扮时都用什么？"
    wordings: ["{name}最离不开哪样个人护理用品？"]
    recommendation_question: "哪件礼物适合{name}每天用的护理用品？"
    words: [梳洗]
    values:
      - {id: lipstick, label: 口红, fact: 我每天都要用口红, words: [口红], thing: {local: 一支口红},
         recommendations: [同色系唇线笔]}
      - {id: lotion, label: 身体乳, fact: 我每天都要用身体乳, words: [身体乳, 润肤], thing: {local: 一瓶身体乳},
         recommendations: [干皮用的保湿霜]}
      - {id: razor, label: 剃须刀, fact: 我每天都要用剃须刀, words: [剃须, 刮胡子], thing: {local: 一把剃须刀},
         recommendations: [獾毛刷和刮脸泡沫]}
      - {id: soap, label: 香皂, fact: 我每天都要用香皂, words: [香皂, 肥皂], thing: {local: 一块香皂},
         recommendations: [沥水盒和起泡网]}
      - {id: perfume, label: 香水, fact: 我每天都要用香水, words: [香水], thing: {local: 一瓶香水},
         recommendations: [花果调和木质调的试闻小样]}

  - id: hair
    question: "{name}平时把头发弄成什么样？"
    wordings: ["{name}的头发通常是什么样子？"]
    recommendation_question: "哪件礼物适合{name}的头发？"
    words: [发型]
    values:
      - {id: curls, label: 大波浪, fact: 我平时留着大波浪, words: [大波浪, 卷发], thing: {local: 一套海绵卷发筒},
         recommendations: [让弧度持久的弹力素]}
      - {id: buzz, label: 板寸, fact: 我平时留着板寸, words: [板寸, 电推子], thing: {local: 一把电推子},
         recommendations: [头皮防晒霜]}
      - {id: ponytail, label: 马尾辫, fact: 我平时留着马尾辫, words: [马尾, 发圈], thing: {local: 一个布发圈},
         recommendations: [脑后开口的棒球帽]}
      - {id: slicked, label: 大背头, fact: 我平时留着大背头, words: [背头, 发蜡], thing: {local: 一盒发蜡和一把梳子},
         recommendations: [复古理容店的油亮定型服务]}
      - {id: sleek, label: 黑长直, fact: 我平时留着黑长直, words: [黑长直, 夹板], thing: {local: 一个直发夹板},
         recommendations: [抗毛躁的角蛋白护理]}

  - id: music
    question: "{name}演奏哪类音乐？"
    wordings: ["{name}和朋友排练哪类音乐？"]
    recommendation_question: "哪趟出游适合{name}演奏的音乐？"
    values:
      - {id: jazz, label: 爵士乐, fact: 我演奏的是爵士乐, words: [爵士, 萨克斯], thing: {local: 一支萨克斯},
         recommendations: [去新奥尔良听即兴比波普]}
      - {id: bluegrass, label: 蓝草乡村乐, fact: 我演奏的是蓝草乡村乐, words: [蓝草, 班卓], thing: {local: 一把班卓琴},
         recommendations: [去肯塔基参加山地民谣节]}
      - {id: rock, label: 摇滚乐, fact: 我演奏的是摇滚乐, words: [摇滚, 电吉他], thing: {local: 一把电吉他},
         recommendations: [去重金属现场站前排]}
      - {id: classical, label: 古典乐, fact: 我演奏的是古典乐, words: [古典乐, 大提琴], thing: {local: 一把大提琴},
         recommendations: [去听弦乐四重奏]}
      - {id: polka, label: 波尔卡, fact: 我演奏的是波尔卡, words: [波尔卡, 手风琴], thing: {local: 一架手风琴},
         recommendations: [去捷克参加民间双人舞会]}

  - id: instrument
    question: "{name}家里每天有人练什么乐器？"
    wordings: ["{name}每天都能听到家里练哪种乐器？"]
    recommendation_question: "哪件礼物适合{name}家里的乐器？"
    rival_words: [小号, 尤克里里]
    values:
      - {id: piano, label: 钢琴, fact: 我家每天都有人练钢琴, words: [钢琴], sound: {local: 钢琴声},
         recommendations: [肖邦夜曲谱和升降凳]}
      - {id: violin, label: 小提琴, fact: 我家每天都有人练小提琴, words: [小提琴], sound: {local: 小提琴声},
         recommendations: [松香和肩托]}
      - {id: flute, label: 长笛, fact: 我家每天都有人练长笛, words: [长笛], sound: {local: 长笛声},
         recommendations: [银质吹口和通条]}
      - {id: drums, label: 架子鼓, fact: 我家每天都有人练架子鼓, words: [架子鼓, 打鼓], sound: {local: 架子鼓声},
         recommendations: [胡桃木棒和镲片]}
      - {id: guitar, label: 吉他, fact: 我家每天都有人练吉他, words: [吉他], sound: {local: 吉他声},
         recommendations: [变调夹和拨片]}

  - id: listening
    question: "{name}用什么听音乐？"
    wordings: ["{name}在家怎么放音乐？"]
    recommendation_question: "哪件礼物适合{name}听音乐的方式？"
    values:
      - {id: vinyl, label: 黑胶唱机, fact: 我用黑胶唱机听音乐, words: [黑胶, 唱机], thing: {local: 一台黑胶唱机},
         recommendations: [钻石针尖和防静电内袋]}
      - {id: headphones, label: 耳机, fact: 我用耳机听音乐, words: [耳机], thing: {local: 一副头戴式耳机},
         recommendations: [替换用的海绵罩]}
      - {id: radio, label: 收音机, fact: 我用收音机听音乐, words: [收音机], thing: {local: 一台收音机},
         recommendations: [外接天线和调频节目表]}
      - {id: cassettes, label: 磁带, fact: 我用磁带听音乐, words: [磁带], thing: {local: 一台磁带机},
         recommendations: [空白的九十分钟录音卡]}
      - {id: speaker, label: 蓝牙音箱, fact: 我用蓝牙音箱听音乐, words: [音箱], thing: {local: 一个蓝牙音箱},
         recommendations: [能无线配对的低频炮]}

  - id: films
    question: "{name}最喜欢哪类电影？"
    wordings: ["{name}是哪类电影的影迷？"]
    recommendation_question: "哪件礼物适合{name}看电影的口味？"
    values:
      - {id: sci-fi, label: 科幻片, fact: 我最喜欢的电影是科幻片, words: [科幻, 飞碟], thing: {local: 一个飞碟模型},
         recommendations: [《星际穿越》重映票], gift: {local: 一个铁皮机器人}}
      - {id: horror, label: 恐怖片, fact: 我最喜欢的电影是恐怖片, words: [恐怖片, 幽灵], thing: {local: 一个幽灵摆件},
         recommendations: [《午夜凶铃》深夜场], gift: {local: 一盏南瓜灯}}
      - {id: fantasy, label: 奇幻片, fact: 我最喜欢的电影是奇幻片, words: [奇幻, 巨龙], thing: {local: 一个巨龙摆件},
         recommendations: [《指环王》三部连映], gift: {local: 一根魔杖}}
      - {id: westerns, label: 西部片, fact: 我最喜欢的电影是西部片, words: [西部片, 牛仔帽], thing: {local: 一顶牛仔帽},
         recommendations: [《黄金三镖客》蓝光碟], gift: {local: 一枚警长徽章}}
      - {id: dinosaurs, label: 怪兽片, fact: 我最喜欢的电影是怪兽片, words: [怪兽, 恐龙], thing: {local: 一只玩具恐龙},
         recommendations: [《哥斯拉》首映票], gift: {local: 一块骨头化石}}

  - id: television
    question: "{name}晚上总开着什么节目？"
    wordings: ["{name}从不错过哪类节目？"]
    words: [电视]
    recommendation_question: "哪件礼物适合{name}常看的节目？"
    values:
      - {id: sitcoms, label: 情景喜剧, fact: 我晚上总是看情景喜剧, words: [喜剧, 哄笑], sound: {local: 一阵哄笑声},
         recommendations: [《老友记》全集]}
      - {id: talent, label: 选秀比赛, fact: 我晚上总是看选秀比赛, words: [选秀, 掌声], sound: {local: 一阵掌声},
         recommendations: [歌唱总决选的现场票]}
      - {id: motoring, label: 汽车评测, fact: 我晚上总是看汽车评测, words: [汽车评测, 发动机],
         sound: {local: 发动机的声音}, recommendations: [赛道试驾体验]}
      - {id: weather, label: 极端天气纪录片, fact: 我晚上总是看极端天气纪录片, words: [极端天气, 雷声, 打雷],
         sound: {local: 雷声}, recommendations: [追风暴者的回忆录]}
      - {id: historical, label: 古装武侠剧, fact: 我晚上总是看古装武侠剧, words: [武侠, 刀剑],
         sound: {local: 刀剑相击的声音}, recommendations: [金庸作品全集]}

  - id: reading
    question: "{name}平时主要读什么？"
    wordings: ["{name}最常翻看的是什么？"]
    recommendation_question: "哪件礼物适合{name}平时读的东西？"
    values:
      - {id: newspapers, label: 报纸, fact: 我平时主要读报纸, words: [报纸], thing: {local: 一份报纸},
         recommendations: [每天清晨送上门的时政要闻]}
      - {id: comics, label: 漫画, fact: 我平时主要读漫画, words: [漫画], thing: {local: 一本翻开的漫画},
         recommendations: [《海贼王》签名单行册]}
      - {id: fashion, label: 时尚杂志, fact: 我平时主要读时尚杂志, words: [时尚杂志], thing: {local: 一本时尚杂志},
         recommendations: [《服饰与美容》全年订阅]}
      - {id: e-books, label: 电子书, fact: 我平时主要读电子书, words: [电子书, 阅读器],
         thing: {local: 一台墨水屏阅读器}, recommendations: [数字版下载充值卡]}
      - {id: antiquarian, label: 线装古籍, fact: 我平时主要读线装古籍, words: [古籍, 线装],
         thing: {local: 一册线装古籍}, recommendations: [善本拍卖会的入场券]}

  - id: game
    question: "{name}每周玩什么游戏？"
    wordings: ["{name}和人聚会时玩什么？"]
    recommendation_question: "哪件礼物适合{name}常玩的游戏？"
    values:
      - {id: chess, label: 国际象棋, fact: 我每周都玩国际象棋, words: [象棋], thing: {local: 一枚国际象棋棋子},
         recommendations: [特级大师的开局讲义]}
      - {id: cards, label: 扑克, fact: 我每周都玩扑克, words: [扑克], thing: {local: 一张扑克牌},
         recommendations: [斗地主比赛的报名券]}
      - {id: mahjong, label: 麻将, fact: 我每周都玩麻将, words: [麻将], thing: {local: 一张麻将牌},
         recommendations: [能自动码好四方城的桌子]}
      - {id: jigsaws, label: 拼图, fact: 我每周都玩拼图, words: [拼图], thing: {local: 一块拼图},
         recommendations: [收纳碎片的卷毯和分拣盘]}
      - {id: dominoes, label: 多米诺骨牌, fact: 我每周都玩多米诺骨牌, words: [多米诺], thing: {local: 一块多米诺骨牌},
         recommendations: [接龙用的双九点套装]}

  - id: sundays
    question: "{name}空闲的周日怎么过？"
    wordings: ["{name}周日有空时做什么？"]
    recommendation_question: "哪件礼物适合{name}的周日？"
    values:
      - {id: tennis, label: 打网球, fact: 我周日有空就去打网球, words: [网球], thing: {local: 一支网球拍},
         recommendations: [温布尔登的门票]}
      - {id: skating, label: 玩滑板, fact: 我周日有空就去玩滑板, words: [滑板], thing: {local: 一块滑板},
         recommendations: [砂纸和碗池场地月卡]}
      - {id: hiking, label: 背包徒步, fact: 我周日有空就去背包徒步, words: [徒步, 背包], thing: {local: 一个背包},
         recommendations: [登山杖和线路图]}
      - {id: trips, label: 短途旅行, fact: 我周日有空就去短途旅行, words: [短途旅行, 行李箱],
         thing: {local: 一个行李箱}, recommendations: [酒店住宿券]}
      - {id: golf, label: 打高尔夫, fact: 我周日有空就去打高尔夫, words: [高尔夫], thing: {local: 一个高尔夫球包},
         recommendations: [推杆和果岭券]}
      - {id: shopping, label: 逛街, fact: 我周日有空就去逛街, words: [逛街, 手提包], thing: {local: 一个手提包},
         recommendations: [百货公司的购物卡]}

  - id: craft
    question: "{name}坚持着哪项创作爱好？"
    wordings: ["{name}平时做什么创作？"]
    recommendation_question: "哪件礼物适合{name}的创作爱好？"
    words: [手艺]
    values:
      - {id: knitting, label: 编织, fact: 我的创作爱好是编织, words: [编织, 毛线], thing: {local: 一团毛线},
         recommendations: [竹制棒针和开衫图样], gift: {local: 一双厚袜子}}
      - {id: sewing, label: 缝纫, fact: 我的创作爱好是缝纫, words: [缝纫, 线轴], thing: {local: 一个线轴},
         recommendations: [顶针和三米棉布], gift: {local: 一根针}}
      - {id: painting, label: 油画, fact: 我的创作爱好是油画, words: [油画, 调色盘], thing: {local: 一块调色盘},
         recommendations: [亚麻布框和松节水], gift: {local: 一支画笔}}
      - {id: photography, label: 摄影, fact: 我的创作爱好是摄影, words: [摄影, 相机], thing: {local: 一台相机},
         recommendations: [三脚架和广角镜头], gift: {local: 一卷胶片}}
      - {id: calligraphy, label: 书法, fact: 我的创作爱好是书法, words: [书法, 毛笔, 砚台], thing: {local: 毛笔和砚台},
         recommendations: [宣纸和名家字帖], gift: {local: 一幅卷轴}}

  - id: workshop
    question: "{name}在工作间里鼓捣什么？"
    wordings: ["{name}有哪项动手的爱好？"]
    recommendation_question: "哪件礼物适合{name}动手的爱好？"
    values:
      - {id: smithing, label: 锻造, fact: 我动手的爱好是锻造, words: [锻造, 铁砧, 打铁], sound: {local: 敲击铁砧的声音},
         recommendations: [火钳和皮围裙], gift: {local: 一把锤子}}
      - {id: woodwork, label: 做家具, fact: 我动手的爱好是做家具, words: [做家具, 木工, 手锯],
         sound: {local: 手锯的声音}, recommendations: [凿子和橡木板], gift: {local: 一副螺栓}}
      - {id: dressmaking, label: 做衣服, fact: 我动手的爱好是做衣服, words: [做衣服, 缝纫],
         sound: {local: 缝纫机的声音}, recommendations: [人台和裁布剪], gift: {local: 一匹花布}}
      - {id: clocks, label: 修老钟表, fact: 我动手的爱好是修老钟表, words: [钟表, 滴答], sound: {local: 滴答滴答的声音},
         recommendations: [放大目镜和备用发条], gift: {local: 一块手表}}
      - {id: radio, label: 业余无线电, fact: 我动手的爱好是业余无线电, words: [无线电, 摩尔斯],
         sound: {local: 摩尔斯码的嘀嘀声}, recommendations: [短波收发台], gift: {local: 一副天线}}

  - id: park-sport
    question: "{name}天气好的傍晚出去做什么？"
    wordings: ["{name}遇上好天气会出门玩什么？"]
    recommendation_question: "哪件礼物适合{name}傍晚在外面的活动？"
    values:
      - {id: cycling, label: 骑自行车, fact: 我天气好的傍晚会出去骑自行车, words: [自行车, 单车, 骑行],
         thing: {local: 一辆自行车}, recommendations: [补胎工具和打气筒]}
      - {id: skating, label: 玩滑板, fact: 我天气好的傍晚会出去玩滑板, words: [滑板], thing: {local: 一块滑板},
         recommendations: [新的桥、轴承和砂纸]}
      - {id: tennis, label: 打网球, fact: 我天气好的傍晚会出去打网球, words: [网球], thing: {local: 一支网球拍},
         recommendations: [红土场的正反手私教课]}
      - {id: baseball, label: 打棒球, fact: 我天气好的傍晚会出去打棒球, words: [棒球], thing: {local: 一根棒球棒},
         recommendations: [捕手手套]}
      - {id: kite, label: 放风筝, fact: 我天气好的傍晚会出去放风筝, words: [风筝], thing: {local: 一只风筝},
         recommendations: [线轮和长飘带]}

  - id: outdoor-gear
    question: "{name}为哪项户外爱好备着装备？"
    wordings: ["{name}热衷于哪项户外爱好？"]
    recommendation_question: "哪件礼物适合{name}的户外爱好？"
    values:
      - {id: stargazing, label: 观星, fact: 我的户外爱好是观星, words: [观星, 望远镜], thing: {local: 一架天文望远镜},
         recommendations: [夜空图和红光手电], gift: {local: 一个带环的行星模型}}
      - {id: fishing, label: 钓鱼, fact: 我的户外爱好是钓鱼, words: [钓鱼, 鱼竿], thing: {local: 一根鱼竿},
         recommendations: [抄网和浮漂], gift: {local: 一条做饵的蚯蚓}}
      - {id: skiing, label: 滑雪, fact: 我的户外爱好是滑雪, words: [滑雪], thing: {local: 一副滑雪板},
         recommendations: [崇礼的缆车季卡], gift: {local: 一双厚手套}}
      - {id: canoeing, label: 划独木舟, fact: 我的户外爱好是划独木舟, words: [独木舟, 皮划艇],
         thing: {local: 一条独木舟}, recommendations: [桨和防水袋], gift: {local: 一个救生圈}}
      - {id: detecting, label: 金属探测寻宝, fact: 我的户外爱好是金属探测寻宝, words: [金属探测, 寻宝],
         thing: {local: 一台金属探测器}, recommendations: [挖土小铲和出土物收纳袋], gift: {local: 一枚古钱币}}

  - id: seaside
    question: "{name}在岸边玩的时候做什么？"
    wordings: ["{name}到了岸边怎么消磨时间？"]
    recommendation_question: "哪件礼物适合{name}在岸边做的事？"
    values:
      - {id: snorkelling, label: 下水看鱼, fact: 我到了岸边就下水看鱼, words: [下水看鱼, 浮潜, 面镜],
         thing: {local: 一副浮潜面镜}, recommendations: [脚蹼和珊瑚礁图鉴]}
      - {id: sandcastles, label: 堆沙堡, fact: 我到了岸边就堆沙堡, words: [沙堡, 小铲], thing: {local: 玩具小铲和小桶},
         recommendations: [塔楼模型和彩旗]}
      - {id: sunbathing, label: 躺着晒太阳, fact: 我到了岸边就躺着晒太阳, words: [晒太阳, 美黑油],
         thing: {local: 一瓶美黑油}, recommendations: [可放平的折叠椅]}
      - {id: birds, label: 观鸟, fact: 我到了岸边就观鸟, words: [观鸟, 望远镜], thing: {local: 一副双筒望远镜},
         recommendations: [鸥类和鸻鹬图鉴]}
      - {id: grilling, label: 烤串, fact: 我到了岸边就烤串, words: [烤串, 烧烤], thing: {local: 一个便携烧烤炉},
         recommendations: [竹签和孜然]}

  - id: foraging
    question: "{name}在野外采集什么？"
    wordings: ["{name}出去转一圈会带什么回家？"]
    recommendation_question: "哪件礼物适合{name}采集的东西？"
    words: [野采]
    values:
      - {id: mushrooms, label: 蘑菇, fact: 我在野外采集蘑菇, words: [蘑菇], thing: {local: 一朵蘑菇},
         recommendations: [可食菌类图鉴]}
      - {id: chestnuts, label: 板栗, fact: 我在野外采集板栗, words: [板栗, 栗子], thing: {local: 一颗板栗},
         recommendations: [糖炒用的铁砂和开口夹]}
      - {id: oysters, label: 牡蛎, fact: 我在野外采集牡蛎, words: [牡蛎, 生蚝], thing: {local: 一只牡蛎},
         recommendations: [撬壳刀和赶海胶靴]}
      - {id: nettles, label: 荨麻, fact: 我在野外采集荨麻, words: [荨麻], thing: {local: 一把荨麻},
         recommendations: [防蜇手套和野菜汤食谱]}
      - {id: olives, label: 野橄榄, fact: 我在野外采集野橄榄, words: [橄榄果, 野橄榄], thing: {local: 一颗野橄榄},
         recommendations: [盐渍用的坛子和小型榨油器]}

  - id: backyard
    question: "{name}在屋后养着什么？"
    wordings: ["{name}在后院照料什么动物？"]
    recommendation_question: "哪件礼物适合{name}在屋后养的动物？"
    values:
      - {id: bees, label: 蜜蜂, fact: 我在屋后养着蜜蜂, words: [蜜蜂, 养蜂, 嗡嗡], sound: {local: 昆虫嗡嗡飞的声音},
         picture: {local: 一只蜜蜂}, recommendations: [喷烟器和巢框]}
      - {id: hens, label: 母鸡, fact: 我在屋后养着母鸡, words: [母鸡], sound: {local: 母鸡咯咯叫的声音},
         picture: {local: 一只母鸡}, recommendations: [产蛋箱和防黄鼠狼的围网]}
      - {id: sheep, label: 绵羊, fact: 我在屋后养着绵羊, words: [绵羊, 咩咩], sound: {local: 绵羊咩咩叫的声音},
         picture: {local: 一只绵羊}, recommendations: [剪毛器和牧杖]}
      - {id: pony, label: 小马, fact: 我在屋后养着小马, words: [小马, 马蹄], sound: {local: 马蹄声},
         picture: {local: 一匹小马}, recommendations: [鞍具和缰绳]}
      - {id: songbirds, label: 鸣禽, fact: 我在屋后养着鸣禽, words: [鸣禽, 鸟鸣, 鸟叫], sound: {local: 鸟鸣声},
         picture: {local: 一只小鸟}, recommendations: [谷穗和栖木]}
      - {id: koi, label: 锦鲤, fact: 我在屋后养着锦鲤, words: [锦鲤, 鱼池], sound: {local: 鱼池增氧泵冒泡的声音},
         picture: {local: 一条鱼}, recommendations: [浮水饲料和捞网]}

  - id: outdoors
    question: "{name}想出门透气时去哪里？"
    wordings: ["{name}出去玩一天通常在哪里？"]
    recommendation_question: "哪件礼物适合{name}常去的地方？"
    values:
      - {id: coast, label: 沿岸的礁石滩, fact: 我出去玩通常是去沿岸的礁石滩, words: [礁石, 海浪],
         sound: {local: 海浪声}, recommendations: [潮汐表和防风帐]}
      - {id: woods, label: 树林, fact: 我出去玩通常是去树林, words: [树林, 鸟鸣, 鸟叫], sound: {local: 鸟鸣声},
         recommendations: [乔木和菌类图鉴]}
      - {id: farm, label: 山间牧场, fact: 我出去玩通常是去山间牧场, words: [牧场, 绵羊, 咩咩],
         sound: {local: 绵羊咩咩叫的声音}, recommendations: [胶靴和草料叉]}
      - {id: campsite, label: 露营地, fact: 我出去玩通常是去露营地, words: [露营, 篝火, 柴火],
         sound: {local: 柴火噼啪声}, recommendations: [睡袋和天幕]}
      - {id: downtown, label: 市中心, fact: 我出去玩通常是去市中心, words: [市中心, 喇叭], sound: {local: 汽车喇叭声},
         recommendations: [百货商场的购物卡]}

  - id: books
    question: "{name}在图书馆借哪类作品？"
    wordings: ["{name}进了图书馆直奔哪个书架？"]
    words: [小说]
    recommendation_question: "哪部作品适合{name}最爱的类别？"
    values:
      - {id: crime, label: 侦探故事, fact: 我在图书馆总借侦探故事, words: [侦探, 推理], recommendations: [波洛的新案子]}
      - {id: biography, label: 人物传记, fact: 我在图书馆总借人物传记, words: [传记, 回忆录],
         recommendations: [居里夫人的一生]}
      - {id: romance, label: 言情故事, fact: 我在图书馆总借言情故事, words: [言情],
         recommendations: [注释版《傲慢与偏见》]}
      - {id: poetry, label: 诗集, fact: 我在图书馆总借诗集, words: [诗集, 诗歌], recommendations: [《唐宋词选》]}
      - {id: self-help, label: 励志读物, fact: 我在图书馆总借励志读物, words: [励志],
         recommendations: [三十天习惯养成计划]}

  - id: video-games
    question: "{name}在主机上玩哪类游戏？"
    wordings: ["{name}偏爱哪类主机游戏？"]
    recommendation_question: "哪款新作适合{name}在主机上的口味？"
    words: [电子游戏]
    values:
      - {id: platformers, label: 平台跳跃类, fact: 我在主机上玩平台跳跃类, words: [平台跳跃],
         recommendations: [马力欧的新冒险]}
      - {id: shooters, label: 射击类, fact: 我在主机上玩射击类, words: [射击], recommendations: [最新的《光环》]}
      - {id: strategy, label: 回合策略类, fact: 我在主机上玩回合策略类, words: [回合策略],
         recommendations: [最新的《文明》]}
      - {id: farming, label: 种田模拟类, fact: 我在主机上玩种田模拟类, words: [种田], recommendations: [《星露谷物语》]}
      - {id: fighting, label: 格斗类, fact: 我在主机上玩格斗类, words: [格斗], recommendations: [最新的《铁拳》]}

  - id: planner
    question: "{name}用什么记下要做的事？"
    wordings: ["{name}靠什么把事情安排得有条不紊？"]
    recommendation_question: "哪件礼物适合{name}记事的方式？"
    words: [待办]
    values:
      - {id: calendar, label: 台历, fact: 我用台历记下要做的事, words: [台历, 日历], thing: {local: 一本台历},
         recommendations: [明年每天撕一页的替换芯]}
      - {id: clipboard, label: 写字夹板, fact: 我用写字夹板记下要做的事, words: [写字夹板],
         thing: {local: 一块写字夹板}, recommendations: [印好勾选框的活页清单]}
      - {id: notebook, label: 笔记本, fact: 我用笔记本记下要做的事, words: [笔记本], thing: {local: 一本笔记本},
         recommendations: [点阵内页的布面手册]}
      - {id: index, label: 索引卡, fact: 我用索引卡记下要做的事, words: [索引卡], thing: {local: 一盒索引卡},
         recommendations: [按字母排序的分隔片]}
      - {id: sticky, label: 便利贴, fact: 我用便利贴记下要做的事, words: [便利贴], thing: {local: 一叠便利贴},
         recommendations: [能粘在屏幕边的荧光小方纸]}

  - id: pen
    question: "{name}喜欢用什么写字？"
    wordings: ["{name}随手记东西时拿什么写？"]
    recommendation_question: "哪件礼物适合{name}写字用的东西？"
    words: [字迹]
    values:
      - {id: pencil, label: 铅笔, fact: 我写什么都用铅笔, words: [铅笔], thing: {local: 一支铅笔},
         recommendations: [黄铜削刀和橡皮]}
      - {id: fountain, label: 钢笔, fact: 我写什么都用钢笔, words: [钢笔], thing: {local: 一支钢笔},
         recommendations: [瓶装墨水和金尖]}
      - {id: ballpoint, label: 圆珠笔, fact: 我写什么都用圆珠笔, words: [圆珠笔], thing: {local: 一支圆珠笔},
         recommendations: [按动式油性替芯]}
      - {id: marker, label: 马克笔, fact: 我写什么都用马克笔, words: [马克笔, 记号笔], thing: {local: 一支马克笔},
         recommendations: [防渗透的厚纸和酒精补充液]}
      - {id: stylus, label: 触控笔, fact: 我写什么都用触控笔, words: [触控笔], thing: {local: 平板上的一支触控笔},
         recommendations: [类纸屏幕膜]}

  - id: work-break
    question: "{name}工作间隙做什么？"
    wordings: ["{name}两件事之间怎么歇一歇？"]
    recommendation_question: "哪件礼物适合{name}的工作间隙？"
    rival_words: [茶壶, 摩卡壶, 阅读器]
    values:
      - {id: drink, label: 喝点热饮, fact: 我工作间隙会喝点热饮, words: [热饮, 杯子], thing: {local: 一个杯子},
         recommendations: [恒温烧水壶]}
      - {id: fruit, label: 吃点水果, fact: 我工作间隙会吃点水果, words: [吃点水果, 香蕉], thing: {local: 一根香蕉},
         recommendations: [应季鲜切拼盘的每周配送]}
      - {id: messages, label: 上网聊天, fact: 我工作间隙会上网聊天, words: [上网聊天, 手机], thing: {local: 一部手机},
         recommendations: [表情包和流量套餐]}
      - {id: chapter, label: 读一章小说, fact: 我工作间隙会读一章小说, words: [小说, 一本书, 看书],
         thing: {local: 一本书}, recommendations: [微型故事集]}
      - {id: pastry, label: 吃块高糖点心, fact: 我工作间隙会吃块高糖点心, words: [高糖, 甜甜圈],
         thing: {local: 一个甜甜圈}, recommendations: [楼下面包房的储值卡]}

  - id: fidget
    question: "{name}想事情时手里摆弄什么？"
    wordings: ["{name}专心时手上闲不住，拿着什么？"]
    recommendation_question: "哪件礼物适合{name}想事情时摆弄的东西？"
    words: [把玩]
    values:
      - {id: cube, label: 魔方, fact: 我想事情时手里摆弄魔方, words: [魔方], thing: {local: 一个魔方},
         recommendations: [速拧计时器和还原公式表]}
      - {id: yo-yo, label: 悠悠球, fact: 我想事情时手里摆弄悠悠球, words: [悠悠球], thing: {local: 一个悠悠球},
         recommendations: [备用绳和花式教程]}
      - {id: beads, label: 手串, fact: 我想事情时手里摆弄手串, words: [手串], thing: {local: 一条手串},
         recommendations: [盘珠子用的麂皮布]}
      - {id: spring, label: 彩虹圈, fact: 我想事情时手里摆弄彩虹圈, words: [彩虹圈], thing: {local: 一个彩虹圈},
         recommendations: [让弹簧翻跟头的小台阶]}
      - {id: top, label: 陀螺, fact: 我想事情时手里摆弄陀螺, words: [陀螺], thing: {local: 一个陀螺},
         recommendations: [让它转得更久的凹面底盘]}

  - id: timer
    question: "{name}靠什么提醒自己该休息了？"
    wordings: ["{name}用什么给每段工作计时？"]
    recommendation_question: "哪件礼物适合{name}给工作计时的方式？"
    values:
      - {id: alarm, label: 电子闹铃, fact: 我用电子闹铃给每段工作计时, words: [闹铃, 闹钟], sound: {local: 电子闹铃声},
         recommendations: [数码倒计时屏]}
      - {id: gong, label: 铜锣, fact: 我用铜锣给每段工作计时, words: [铜锣, 锣声], sound: {local: 铜锣声},
         recommendations: [毛毡槌和红木吊架]}
      - {id: cuckoo, label: 布谷鸟钟, fact: 我用布谷鸟钟给每段工作计时, words: [布谷], sound: {local: 布谷鸟钟的声音},
         recommendations: [黑森林产的松果形重锤]}
      - {id: chimes, label: 风铃提示音, fact: 我用风铃提示音给每段工作计时, words: [风铃], sound: {local: 风铃声},
         recommendations: [调好调的金属管挂件]}
      - {id: music-box, label: 八音盒, fact: 我用八音盒给每段工作计时, words: [八音盒], sound: {local: 八音盒的声音},
         recommendations: [打孔纸带和发条钥匙]}

  - id: distraction
    question: "{name}在家总被什么动静打扰？"
    wordings: ["在家时是什么让{name}分心？"]
    recommendation_question: "哪件礼物能帮{name}对付那种动静？"
    values:
      - {id: dog, label: 邻居的狗, fact: 我在家总被邻居的狗打扰, words: [狗, 犬吠], sound: {local: 狗叫声},
         picture: {local: 一只狗}, recommendations: [送给隔壁的磨牙骨头]}
      - {id: baby, label: 隔壁的婴儿, fact: 我在家总被隔壁的婴儿打扰, words: [婴儿, 宝宝], sound: {local: 婴儿的哭声},
         picture: {local: 一个婴儿}, recommendations: [送给新手父母的安抚奶嘴]}
      - {id: rooster, label: 公鸡, fact: 我在家总被公鸡打扰, words: [公鸡, 打鸣], sound: {local: 公鸡打鸣的声音},
         picture: {local: 一只公鸡}, recommendations: [送给邻居的遮光禽舍]}
      - {id: chainsaw, label: 电锯, fact: 我在家总被电锯打扰, words: [电锯], sound: {local: 电锯声},
         picture: {local: 一把电锯}, recommendations: [附近伐木作业的时间表]}
      - {id: helicopter, label: 直升机, fact: 我在家总被直升机打扰, words: [直升机], sound: {local: 直升机的声音},
         picture: {local: 一架直升机}, recommendations: [预告低空飞行的应用]}

  - id: course
    question: "{name}下班后在学哪门课？"
    wordings: ["{name}正在进修什么科目？"]
    recommendation_question: "哪件礼物适合{name}在学的科目？"
    words: [夜校]
    values:
      - {id: biology, label: 细胞生物学, fact: 我下班后在学细胞生物学, words: [生物学, 显微镜],
         thing: {local: 一台显微镜}, recommendations: [植物组织切片标本], gift: {local: 一个双螺旋模型}}
      - {id: nursing, label: 护理, fact: 我下班后在学护理, words: [学护理, 护理学, 听诊器], thing: {local: 一个听诊器},
         recommendations: [临床照料手册], gift: {local: 一个心脏模型}}
      - {id: chemistry, label: 化学, fact: 我下班后在学化学, words: [化学, 试管], thing: {local: 一支试管},
         recommendations: [元素周期表挂图], gift: {local: 一个蒸馏瓶}}
      - {id: geometry, label: 几何, fact: 我下班后在学几何, words: [几何, 三角尺], thing: {local: 一把三角尺},
         recommendations: [插图版欧氏《原本》], gift: {local: 一个圆规}}
      - {id: geography, label: 区域地理, fact: 我下班后在学区域地理, words: [地理, 地球仪], thing: {local: 一个地球仪},
         recommendations: [山川河流图集], gift: {local: 一张世界挂图}}

  - id: side-job
    question: "{name}靠什么赚点外快？"
    wordings: ["{name}业余做什么挣钱？"]
    recommendation_question: "哪件礼物对{name}赚外快有帮助？"
    words: [副业]
    rival_words: [仙人掌, 郁金香, 周六打工]
    values:
      - {id: babysitting, label: 帮人带孩子, fact: 我靠帮人带孩子赚点外快, words: [带孩子, 泰迪熊, 玩具熊],
         thing: {local: 一只泰迪熊}, recommendations: [幼儿急救课], gift: {local: 一个奶瓶}}
      - {id: gardening, label: 做园艺, fact: 我靠做园艺赚点外快, words: [园艺, 盆栽], thing: {local: 一株盆栽},
         recommendations: [修枝剪和跪垫], gift: {local: 一棵幼苗}}
      - {id: typing, label: 录入文稿, fact: 我靠录入文稿赚点外快, words: [录入, 键盘], thing: {local: 一个电脑键盘},
         recommendations: [听写用的脚踏板], gift: {local: 一台打印机}}
      - {id: coaching, label: 当体育教练, fact: 我靠当体育教练赚点外快, words: [教练, 网球], thing: {local: 一支网球拍},
         recommendations: [哨子和标志桶], gift: {local: 一块秒表}}
      - {id: floristry, label: 做婚礼布置, fact: 我靠做婚礼布置赚点外快, words: [婚礼布置, 插花, 花瓶],
         thing: {local: 一只花瓶}, recommendations: [剑山和包装丝带], gift: {local: 一束郁金香}}

  - id: saturday-job
    question: "{name}周六在哪里兼职？"
    wordings: ["{name}周六的班在哪里上？"]
    words: [周六打工]
    recommendation_question: "哪件礼物适合{name}周六的兼职？"
    values:
      - {id: supermarket, label: 超市, fact: 我周六在超市兼职, words: [超市, 扫码], sound: {local: 收银台扫码的嘀嘀声},
         recommendations: [理货用的开箱刀]}
      - {id: dentist, label: 口腔诊所, fact: 我周六在口腔诊所兼职, words: [口腔, 牙钻, 牙医],
         sound: {local: 牙钻的声音}, recommendations: [印着臼齿的工作服]}
      - {id: call-centre, label: 客服中心, fact: 我周六在客服中心兼职, words: [客服, 电话铃],
         sound: {local: 此起彼伏的电话铃声}, recommendations: [轻便耳麦和润喉糖]}
      - {id: courier, label: 快递站, fact: 我周六在快递站兼职, words: [快递站, 摩托], sound: {local: 摩托车的引擎声},
         recommendations: [防水的包裹箱]}
      - {id: cafe, label: 咖啡馆, fact: 我周六在咖啡馆兼职, words: [咖啡馆, 奶泡], sound: {local: 蒸汽打奶泡的声音},
         recommendations: [拿铁拉花课]}

  - id: volunteering
    question: "{name}在哪里做志愿者？"
    wordings: ["{name}把时间花在哪项公益上？"]
    recommendation_question: "哪件礼物适合{name}的志愿工作？"
    values:
      - {id: shelter, label: 动物收容所, fact: 我在动物收容所做志愿者, words: [收容所, 牵引绳],
         thing: {local: 一卷遛狗牵引绳}, recommendations: [给流浪毛孩子的肉干]}
      - {id: medics, label: 红十字会, fact: 我在红十字会做志愿者, words: [红十字, 急救包], thing: {local: 一个急救包},
         recommendations: [心肺复苏进修课]}
      - {id: league, label: 少儿足球联赛, fact: 我在少儿足球联赛做志愿者, words: [足球, 裁判, 哨子],
         thing: {local: 一个带挂绳的哨子}, recommendations: [红黄牌和边旗]}
      - {id: food-bank, label: 食物救济站, fact: 我在食物救济站做志愿者, words: [救济站, 罐头],
         thing: {local: 一箱罐头}, recommendations: [运捐赠粮油的折叠车]}
      - {id: choir, label: 养老院合唱团, fact: 我在养老院合唱团做志愿者, words: [合唱, 乐谱], thing: {local: 一本乐谱},
         recommendations: [定音笛和润喉糖]}

  - id: language
    question: "{name}在学哪门外语？"
    wordings: ["{name}上的是哪种语言课？"]
    recommendation_question: "哪趟旅行能让{name}练习在学的语言？"
    values:
      - {id: portuguese, label: 葡萄牙语, fact: 我在学葡萄牙语, words: [葡萄牙语, 葡语],
         recommendations: [去巴西住一周]}
      - {id: korean, label: 韩语, fact: 我在学韩语, words: [韩语], recommendations: [去首尔住一周]}
      - {id: arabic, label: 阿拉伯语, fact: 我在学阿拉伯语, words: [阿拉伯语], recommendations: [去开罗住一周]}
      - {id: german, label: 德语, fact: 我在学德语, words: [德语], recommendations: [去慕尼黑住一周]}
      - {id: swahili, label: 斯瓦希里语, fact: 我在学斯瓦希里语, words: [斯瓦希里], recommendations: [去桑给巴尔住一周]}

  - id: revision
    question: "{name}怎么记住新学的东西？"
    wordings: ["{name}考前怎么复习？"]
    recommendation_question: "哪件礼物适合{name}的复习方式？"
    values:
      - {id: flashcards, label: 抽认卡, fact: 我靠抽认卡复习, words: [抽认卡], recommendations: [间隔重复的记忆应用]}
      - {id: mind-maps, label: 思维导图, fact: 我靠思维导图复习, words: [思维导图],
         recommendations: [画分支结构的大幅白纸]}
      - {id: papers, label: 历年真题, fact: 我靠历年真题复习, words: [真题], recommendations: [十套模拟试卷和答案]}
      - {id: group, label: 学习小组, fact: 我靠学习小组复习, words: [学习小组], recommendations: [可坐五人的研讨室]}
      - {id: mnemonics, label: 口诀, fact: 我靠口诀复习, words: [口诀], recommendations: [顺口溜和谐音记忆大全]}

  - id: working-hours
    question: "{name}什么时候效率最高？"
    wordings: ["{name}一天里哪段时间最出活？"]
    recommendation_question: "哪件礼物适合{name}效率最高的时段？"
    values:
      - {id: dawn, label: 天亮之前, fact: 我在天亮之前效率最高, words: [天亮之前, 黎明],
         recommendations: [定在五点的唤醒灯]}
      - {id: morning, label: 上午十点前后, fact: 我在上午十点前后效率最高, words: [上午十点],
         recommendations: [午前两小时的免打扰牌]}
      - {id: noon, label: 正午, fact: 我在正午效率最高, words: [正午], recommendations: [十二点送到工位的简餐]}
      - {id: dusk, label: 黄昏, fact: 我在黄昏效率最高, words: [黄昏], recommendations: [朝着落日的工位]}
      - {id: midnight, label: 后半夜, fact: 我在后半夜效率最高, words: [后半夜, 夜猫子],
         recommendations: [凌晨用的护眼小灯]}

  - id: commute
    question: "{name}平时怎么去上班？"
    wordings: ["{name}每天上班用什么交通方式？"]
    recommendation_question: "哪件礼物在{name}上班路上最有用？"
    words: [通勤]
    rival_words: [公交车, 地铁, 电车, 登山靴]
    values:
      - {id: bicycle, label: 骑自行车, fact: 我平时骑自行车上班, words: [自行车, 单车, 骑行, 打气筒],
         thing: {local: 透气头盔和打气筒}, recommendations: [后座驮包和束裤带]}
      - {id: car, label: 自己开车, fact: 我平时自己开车上班, words: [开车, 车钥匙],
         thing: {local: 一把车钥匙}, recommendations: [加油卡和地库月租]}
      - {id: motorbike, label: 骑摩托, fact: 我平时骑摩托上班, words: [摩托, 全盔], thing: {local: 一顶带面罩的全盔},
         recommendations: [护甲皮衣和链条油]}
      - {id: train, label: 坐火车, fact: 我平时坐火车上班, words: [火车, 铁路月票], thing: {local: 一张铁路月票},
         recommendations: [商务座升级券]}
      - {id: foot, label: 步行, fact: 我平时步行上班, words: [步行, 走路上班, 健走鞋], thing: {local: 一双穿旧的健走鞋},
         recommendations: [防磨脚贴和缓震垫]}

  - id: vehicle
    question: "{name}门外停着自己的什么车？"
    wordings: ["{name}出门办事用什么代步？"]
    recommendation_question: "哪件礼物适合{name}的代步工具？"
    values:
      - {id: bicycle, label: 自行车, fact: 我出门办事都是骑自行车, words: [自行车, 单车], thing: {local: 一辆自行车},
         recommendations: [前置菜篮和铃铛]}
      - {id: motorbike, label: 摩托车, fact: 我出门办事都是骑摩托, words: [摩托], thing: {local: 一辆摩托车},
         recommendations: [全盔和护甲皮衣]}
      - {id: car, label: 轿车, fact: 我出门办事都是开轿车, words: [轿车, 汽车], thing: {local: 一辆轿车},
         recommendations: [后备厢收纳盒和后排座套]}
      - {id: truck, label: 卡车, fact: 我出门办事都是开卡车, words: [卡车, 皮卡], thing: {local: 一辆卡车},
         recommendations: [货斗篷布和捆扎带]}
      - {id: scooter, label: 小电驴, fact: 我出门办事都是骑小电驴, words: [小电驴, 电动车],
         thing: {local: 一辆小电驴}, recommendations: [挡风被和后座尾箱]}

  - id: trip-transport
    question: "{name}出远门喜欢用什么方式？"
    wordings: ["{name}长途出行靠什么？"]
    recommendation_question: "哪件礼物适合{name}出远门的方式？"
    values:
      - {id: train, label: 坐火车, fact: 我出远门都是坐火车, words: [火车, 铁路], sound: {local: 火车驶过的声音},
         recommendations: [软卧包厢票]}
      - {id: plane, label: 坐飞机, fact: 我出远门都是坐飞机, words: [飞机, 航班], sound: {local: 飞机掠过的声音},
         recommendations: [航站楼贵宾厅年卡]}
      - {id: car, label: 开汽车, fact: 我出远门都是开汽车, words: [汽车, 自驾, 发动机],
         sound: {local: 汽车发动机的声音}, recommendations: [加油卡和高速公路图]}
      - {id: foot, label: 徒步, fact: 我出远门都是徒步, words: [徒步, 脚步声], sound: {local: 脚步声},
         recommendations: [登山杖和防磨贴]}
      - {id: ship, label: 坐轮船, fact: 我出远门都是坐轮船, words: [轮船, 渡轮, 汽笛], sound: {local: 轮船的汽笛声},
         recommendations: [带舷窗的海景舱]}

  - id: destination
    question: "{name}年年都去哪里度假？"
    wordings: ["{name}最喜欢的度假地是哪里？"]
    recommendation_question: "哪件礼物适合{name}最喜欢的度假地？"
    values:
      - {id: new-york, label: 纽约, fact: 我年年都去纽约度假, words: [纽约, 曼哈顿, 自由女神],
         thing: {local: 一个自由女神像摆件}, recommendations: [百老汇演出票], gift: {local: 一辆黄色出租车}}
      - {id: australia, label: 澳大利亚, fact: 我年年都去澳大利亚度假, words: [澳大利亚, 澳洲, 回旋镖],
         thing: {local: 一支彩绘回旋镖}, recommendations: [大堡礁潜水体验], gift: {local: 一只考拉玩偶}}
      - {id: russia, label: 俄罗斯, fact: 我年年都去俄罗斯度假, words: [俄罗斯, 莫斯科, 套娃], thing: {local: 一组套娃},
         recommendations: [冬宫博物馆通票], gift: {local: 一顶护耳皮帽}}
      - {id: mexico, label: 墨西哥, fact: 我年年都去墨西哥度假, words: [墨西哥, 沙锤], thing: {local: 一对彩绘沙锤},
         recommendations: [玛雅遗址导览], gift: {local: 一个皮纳塔}}
      - {id: china, label: 北京, fact: 我年年都去北京度假, words: [北京, 宫灯, 灯笼], thing: {local: 一盏红灯笼},
         recommendations: [长城一日游], gift: {local: 一只熊猫玩偶}}

  - id: holiday
    question: "{name}喜欢过什么样的假期？"
    wordings: ["{name}收拾东西是为了哪种假期？"]
    recommendation_question: "哪件礼物适合{name}喜欢的假期？"
    values:
      - {id: resort, label: 住海滨度假村, fact: 我的假期总是用来住海滨度假村, words: [度假村, 泳衣],
         thing: {local: 泳衣和防晒霜}, recommendations: [椰林下的躺椅券], gift: {local: 一副墨镜}}
      - {id: slopes, label: 滑雪, fact: 我的假期总是用来滑雪, words: [滑雪],
         thing: {local: 一副滑雪镜}, recommendations: [缆车通票和保暖袜], gift: {local: 一架爬犁}}
      - {id: camping, label: 野外露营, fact: 我的假期总是用来野外露营, words: [露营, 卡式炉],
         thing: {local: 一个便携卡式炉}, recommendations: [睡袋和防潮垫], gift: {local: 一顶帐篷}}
      - {id: safari, label: 去非洲看动物, fact: 我的假期总是用来去非洲看动物, words: [非洲, 望远镜],
         thing: {local: 望远镜和卡其帽}, recommendations: [塞伦盖蒂越野车之旅], gift: {local: 一只木雕狮子}}
      - {id: trekking, label: 翻山徒步, fact: 我的假期总是用来翻山徒步, words: [徒步, 指南针],
         thing: {local: 等高线图上的指南针}, recommendations: [手杖和驿站住宿券], gift: {local: 一段打结的绳索}}

  - id: lodging
    question: "{name}旅行时住在哪里？"
    wordings: ["{name}出门在外订什么样的住处？"]
    recommendation_question: "哪件礼物适合{name}旅行时的住处？"
    words: [住宿]
    values:
      - {id: hostels, label: 青年旅舍, fact: 我旅行时住青年旅舍, words: [青年旅舍, 青旅],
         recommendations: [多人间储物柜的挂锁]}
      - {id: hotels, label: 豪华酒店, fact: 我旅行时住豪华酒店, words: [豪华酒店, 五星级],
         recommendations: [带水疗的套房升级券]}
      - {id: cabins, label: 林间木屋, fact: 我旅行时住林间木屋, words: [木屋], recommendations: [生炉子的引火柴]}
      - {id: flats, label: 短租公寓, fact: 我旅行时住短租公寓, words: [短租, 民宿],
         recommendations: [自己开伙用的便携调料盒]}
      - {id: relatives, label: 亲戚家, fact: 我旅行时住亲戚家, words: [亲戚家], recommendations: [答谢主人的礼篮]}

  - id: company
    question: "{name}和谁一起旅行？"
    wordings: ["{name}出游时有谁同行？"]
    recommendation_question: "哪件礼物适合{name}的出游阵容？"
    values:
      - {id: solo, label: 独自上路, fact: 我旅行总是独自上路, words: [独自上路, 独自旅行],
         recommendations: [自拍杆和个人求救器]}
      - {id: partner, label: 和爱人同行, fact: 我旅行总是和爱人同行, words: [爱人], recommendations: [双人浪漫晚宴]}
      - {id: parents, label: 带着年迈的父母, fact: 我旅行总是带着年迈的父母, words: [年迈的父母],
         recommendations: [无障碍的慢节奏行程]}
      - {id: group, label: 跟旅行团, fact: 我旅行总是跟旅行团, words: [旅行团, 跟团],
         recommendations: [大巴上挨着导游的前排座]}
      - {id: schoolmates, label: 和中学同窗结伴, fact: 我旅行总是和中学同窗结伴, words: [同窗],
         recommendations: [印着毕业照的队服]}

  - id: umbrella
    question: "{name}的雨伞是什么颜色？"
    wordings: ["{name}有一把什么颜色的雨伞？"]
    words: [雨伞, 阳伞, 打伞]
    values:
      - {id: red, label: 红色, fact: 我的雨伞是红色的, words: [红色的雨伞, 红色雨伞, 红雨伞, 雨伞是红], thing: {local: 一把红色的雨伞}}
      - {id: blue, label: 蓝色, fact: 我的雨伞是蓝色的, words: [蓝色的雨伞, 蓝色雨伞, 蓝雨伞, 雨伞是蓝], thing: {local: 一把蓝色的雨伞}}
      - {id: green, label: 绿色, fact: 我的雨伞是绿色的, words: [绿色的雨伞, 绿色雨伞, 绿雨伞, 雨伞是绿], thing: {local: 一把绿色的雨伞}}
      - {id: yellow, label: 黄色, fact: 我的雨伞是黄色的, words: [黄色的雨伞, 黄色雨伞, 黄雨伞, 雨伞是黄], thing: {local: 一把黄色的雨伞}}
      - {id: purple, label: 紫色, fact: 我的雨伞是紫色的, words: [紫色的雨伞, 紫色雨伞, 紫雨伞, 雨伞是紫], thing: {local: 一把紫色的雨伞}}

  - id: backpack
    question: "{name}的背包是什么颜色？"
    wordings: ["{name}有一个什么颜色的背包？"]
    words: [背包, 书包, 双肩包]
    values:
      - {id: red, label: 红色, fact: 我的背包是红色的, words: [红色的背包, 红色背包, 红背包, 背包是红], thing: {local: 一个红色的背包}}
      - {id: blue, label: 蓝色, fact: 我的背包是蓝色的, words: [蓝色的背包, 蓝色背包, 蓝背包, 背包是蓝], thing: {local: 一个蓝色的背包}}
      - {id: green, label: 绿色, fact: 我的背包是绿色的, words: [绿色的背包, 绿色背包, 绿背包, 背包是绿], thing: {local: 一个绿色的背包}}
      - {id: yellow, label: 黄色, fact: 我的背包是黄色的, words: [黄色的背包, 黄色背包, 黄背包, 背包是黄], thing: {local: 一个黄色的背包}}
      - {id: purple, label: 紫色, fact: 我的背包是紫色的, words: [紫色的背包, 紫色背包, 紫背包, 背包是紫], thing: {local: 一个紫色的背包}}

  - id: scarf
    question: "{name}的围巾是什么颜色？"
    wordings: ["{name}有一条什么颜色的围巾？"]
    words: [围巾]
    values:
      - {id: red, label: 红色, fact: 我的围巾是红色的, words: [红色的围巾, 红色围巾, 红围巾, 围巾是红], thing: {local: 一条红色的围巾}}
      - {id: blue, label: 蓝色, fact: 我的围巾是蓝色的, words: [蓝色的围巾, 蓝色围巾, 蓝围巾, 围巾是蓝], thing: {local: 一条蓝色的围巾}}
      - {id: green, label: 绿色, fact: 我的围巾是绿色的, words: [绿色的围巾, 绿色围巾, 绿围巾, 围巾是绿], thing: {local: 一条绿色的围巾}}
      - {id: yellow, label: 黄色, fact: 我的围巾是黄色的, words: [黄色的围巾, 黄色围巾, 黄围巾, 围巾是黄], thing: {local: 一条黄色的围巾}}
      - {id: purple, label: 紫色, fact: 我的围巾是紫色的, words: [紫色的围巾, 紫色围巾, 紫围巾, 围巾是紫], thing: {local: 一条紫色的围巾}}

  - id: cap
    question: "{name}的鸭舌帽是什么颜色？"
    wordings: ["{name}有一顶什么颜色的鸭舌帽？"]
    words: [鸭舌帽, 帽子]
    values:
      - {id: red, label: 红色, fact: 我的鸭舌帽是红色的, words: [红色的鸭舌帽, 红色鸭舌帽, 红鸭舌帽, 鸭舌帽是红], thing: {local: 一顶红色的鸭舌帽}}
      - {id: blue, label: 蓝色, fact: 我的鸭舌帽是蓝色的, words: [蓝色的鸭舌帽, 蓝色鸭舌帽, 蓝鸭舌帽, 鸭舌帽是蓝], thing: {local: 一顶蓝色的鸭舌帽}}
      - {id: green, label: 绿色, fact: 我的鸭舌帽是绿色的, words: [绿色的鸭舌帽, 绿色鸭舌帽, 绿鸭舌帽, 鸭舌帽是绿], thing: {local: 一顶绿色的鸭舌帽}}
      - {id: yellow, label: 黄色, fact: 我的鸭舌帽是黄色的, words: [黄色的鸭舌帽, 黄色鸭舌帽, 黄鸭舌帽, 鸭舌帽是黄], thing: {local: 一顶黄色的鸭舌帽}}
      - {id: purple, label: 紫色, fact: 我的鸭舌帽是紫色的, words: [紫色的鸭舌帽, 紫色鸭舌帽, 紫鸭舌帽, 鸭舌帽是紫], thing: {local: 一顶紫色的鸭舌帽}}

  - id: handbag
    question: "{name}的手提包是什么颜色？"
    wordings: ["{name}有一个什么颜色的手提包？"]
    words: [手提包, 手袋]
    values:
      - {id: red, label: 红色, fact: 我的手提包是红色的, words: [红色的手提包, 红色手提包, 红手提包, 手提包是红], thing: {local: 一个红色的手提包}}
      - {id: blue, label: 蓝色, fact: 我的手提包是蓝色的, words: [蓝色的手提包, 蓝色手提包, 蓝手提包, 手提包是蓝], thing: {local: 一个蓝色的手提包}}
      - {id: green, label: 绿色, fact: 我的手提包是绿色的, words: [绿色的手提包, 绿色手提包, 绿手提包, 手提包是绿], thing: {local: 一个绿色的手提包}}
      - {id: yellow, label: 黄色, fact: 我的手提包是黄色的, words: [黄色的手提包, 黄色手提包, 黄手提包, 手提包是黄], thing: {local: 一个黄色的手提包}}
      - {id: purple, label: 紫色, fact: 我的手提包是紫色的, words: [紫色的手提包, 紫色手提包, 紫手提包, 手提包是紫], thing: {local: 一个紫色的手提包}}

  - id: t-shirt
    question: "{name}的T恤是什么颜色？"
    wordings: ["{name}有一件什么颜色的T恤？"]
    words: [T恤]
    values:
      - {id: red, label: 红色, fact: 我的T恤是红色的, words: [红色的T恤, 红色T恤, 红T恤, T恤是红], thing: {local: 一件红色的T恤}}
      - {id: blue, label: 蓝色, fact: 我的T恤是蓝色的, words: [蓝色的T恤, 蓝色T恤, 蓝T恤, T恤是蓝], thing: {local: 一件蓝色的T恤}}
      - {id: green, label: 绿色, fact: 我的T恤是绿色的, words: [绿色的T恤, 绿色T恤, 绿T恤, T恤是绿], thing: {local: 一件绿色的T恤}}
      - {id: yellow, label: 黄色, fact: 我的T恤是黄色的, words: [黄色的T恤, 黄色T恤, 黄T恤, T恤是黄], thing: {local: 一件黄色的T恤}}
      - {id: purple, label: 紫色, fact: 我的T恤是紫色的, words: [紫色的T恤, 紫色T恤, 紫T恤, T恤是紫], thing: {local: 一件紫色的T恤}}

  - id: coat
    question: "{name}的大衣是什么颜色？"
    wordings: ["{name}有一件什么颜色的大衣？"]
    words: [大衣, 外套]
    values:
      - {id: red, label: 红色, fact: 我的大衣是红色的, words: [红色的大衣, 红色大衣, 红大衣, 大衣是红], thing: {local: 一件红色的大衣}}
      - {id: blue, label: 蓝色, fact: 我的大衣是蓝色的, words: [蓝色的大衣, 蓝色大衣, 蓝大衣, 大衣是蓝], thing: {local: 一件蓝色的大衣}}
      - {id: green, label: 绿色, fact: 我的大衣是绿色的, words: [绿色的大衣, 绿色大衣, 绿大衣, 大衣是绿], thing: {local: 一件绿色的大衣}}
      - {id: yellow, label: 黄色, fact: 我的大衣是黄色的, words: [黄色的大衣, 黄色大衣, 黄大衣, 大衣是黄], thing: {local: 一件黄色的大衣}}
      - {id: purple, label: 紫色, fact: 我的大衣是紫色的, words: [紫色的大衣, 紫色大衣, 紫大衣, 大衣是紫], thing: {local: 一件紫色的大衣}}

  - id: suitcase
    question: "{name}的行李箱是什么颜色？"
    wordings: ["{name}有一个什么颜色的行李箱？"]
    words: [行李, 拉杆箱]
    values:
      - {id: red, label: 红色, fact: 我的行李箱是红色的, words: [红色的行李箱, 红色行李箱, 红行李箱, 行李箱是红], thing: {local: 一个红色的行李箱}}
      - {id: blue, label: 蓝色, fact: 我的行李箱是蓝色的, words: [蓝色的行李箱, 蓝色行李箱, 蓝行李箱, 行李箱是蓝], thing: {local: 一个蓝色的行李箱}}
      - {id: green, label: 绿色, fact: 我的行李箱是绿色的, words: [绿色的行李箱, 绿色行李箱, 绿行李箱, 行李箱是绿], thing: {local: 一个绿色的行李箱}}
      - {id: yellow, label: 黄色, fact: 我的行李箱是黄色的, words: [黄色的行李箱, 黄色行李箱, 黄行李箱, 行李箱是黄], thing: {local: 一个黄色的行李箱}}
      - {id: purple, label: 紫色, fact: 我的行李箱是紫色的, words: [紫色的行李箱, 紫色行李箱, 紫行李箱, 行李箱是紫], thing: {local: 一个紫色的行李箱}}

  - id: chair
    question: "{name}的椅子是什么颜色？"
    wordings: ["{name}有一把什么颜色的椅子？"]
    words: [椅子]
    values:
      - {id: red, label: 红色, fact: 我的椅子是红色的, words: [红色的椅子, 红色椅子, 红椅子, 椅子是红], thing: {local: 一把红色的椅子}}
      - {id: blue, label: 蓝色, fact: 我的椅子是蓝色的, words: [蓝色的椅子, 蓝色椅子, 蓝椅子, 椅子是蓝], thing: {local: 一把蓝色的椅子}}
      - {id: green, label: 绿色, fact: 我的椅子是绿色的, words: [绿色的椅子, 绿色椅子, 绿椅子, 椅子是绿], thing: {local: 一把绿色的椅子}}
      - {id: yellow, label: 黄色, fact: 我的椅子是黄色的, words: [黄色的椅子, 黄色椅子, 黄椅子, 椅子是黄], thing: {local: 一把黄色的椅子}}
      - {id: purple, label: 紫色, fact: 我的椅子是紫色的, words: [紫色的椅子, 紫色椅子, 紫椅子, 椅子是紫], thing: {local: 一把紫色的椅子}}

  - id: friend-job
    question: "{name}的朋友{other}是做什么工作的？"
    wordings: ["{name}的朋友{other}以什么为生？"]
    values:
      - {id: chef, label: 厨师, fact: "我的朋友{other}是一名厨师", words: [厨师, 大厨], thing: {local: 一名厨师}}
      - {id: firefighter, label: 消防员, fact: "我的朋友{other}是一名消防员", words: [消防], thing: {local: 一名消防员}}
      - {id: farmer, label: 农民, fact: "我的朋友{other}是一名农民", words: [农民, 农夫], thing: {local: 一名农民}}
      - {id: pilot, label: 飞行员, fact: "我的朋友{other}是一名飞行员", words: [飞行员, 机长], thing: {local: 一名飞行员}}
      - {id: singer, label: 歌手, fact: "我的朋友{other}是一名歌手", words: [歌手], thing: {local: 一名歌手}}

  - id: friend-town
    question: "{name}的朋友{other}在哪里长大？"
    wordings: ["{name}的朋友{other}的老家是哪里？"]
    values:
      - {id: lisbon, label: 成都, fact: "我的朋友{other}在成都长大", words: [成都]}
      - {id: glasgow, label: 青岛, fact: "我的朋友{other}在青岛长大", words: [青岛]}
      - {id: toronto, label: 厦门, fact: "我的朋友{other}在厦门长大", words: [厦门]}
      - {id: nairobi, label: 兰州, fact: "我的朋友{other}在兰州长大", words: [兰州]}
      - {id: helsinki, label: 哈尔滨, fact: "我的朋友{other}在哈尔滨长大", words: [哈尔滨]}

  - id: friend-quirk
    question: "{name}的朋友{other}常因为什么被打趣？"
    wordings: ["{name}的朋友{other}有什么小毛病？"]
    values:
      - {id: whistling, label: 吹口哨, fact: "我的朋友{other}常因为吹口哨被打趣", words: [吹口哨]}
      - {id: snoring, label: 打呼噜, fact: "我的朋友{other}常因为打呼噜被打趣", words: [打呼噜]}
      - {id: sleepwalking, label: 梦游, fact: "我的朋友{other}常因为梦游被打趣", words: [梦游]}
      - {id: doodling, label: 乱涂鸦, fact: "我的朋友{other}常因为乱涂鸦被打趣", words: [乱涂鸦]}
      - {id: gossiping, label: 聊八卦, fact: "我的朋友{other}常因为聊八卦被打趣", words: [聊八卦]}

  - id: cousin-job
    question: "{name}的表亲{other}是做什么工作的？"
    wordings: ["{name}的表亲{other}以什么为生？"]
    values:
      - {id: programmer, label: 程序员, fact: "我的表亲{other}是一名程序员", words: [程序员],
         thing: {local: 一名程序员}}
      - {id: mechanic, label: 修理工, fact: "我的表亲{other}是一名修理工", words: [修理工, 机修], thing: {local: 一名修理工}}
      - {id: judge, label: 法官, fact: "我的表亲{other}是一名法官", words: [法官], thing: {local: 一名法官}}
      - {id: doctor, label: 医生, fact: "我的表亲{other}是一名医生", words: [医生, 大夫], thing: {local: 一名医生}}
      - {id: scientist, label: 科学家, fact: "我的表亲{other}是一名科学家", words: [科学家], thing: {local: 一名科学家}}

  - id: cousin-character
    question: "{name}的表亲{other}是什么性格？"
    wordings: ["哪个词最能形容{name}的表亲{other}？"]
    values:
      - {id: stubborn, label: 固执, fact: "我的表亲{other}非常固执", words: [固执]}
      - {id: generous, label: 慷慨, fact: "我的表亲{other}非常慷慨", words: [慷慨]}
      - {id: timid, label: 胆小, fact: "我的表亲{other}非常胆小", words: [胆小]}
      - {id: sarcastic, label: 刻薄, fact: "我的表亲{other}非常刻薄", words: [刻薄]}
      - {id: punctual, label: 守时, fact: "我的表亲{other}非常守时", words: [守时]}

  - id: cousin-sign
    question: "{name}的表亲{other}是什么星座？"
    wordings: ["{name}的表亲{other}属于哪个星座？"]
    values:
      - {id: gemini, label: 双子座, fact: "我的表亲{other}是双子座", words: [双子座]}
      - {id: scorpio, label: 天蝎座, fact: "我的表亲{other}是天蝎座", words: [天蝎座]}
      - {id: taurus, label: 金牛座, fact: "我的表亲{other}是金牛座", words: [金牛座]}
      - {id: capricorn, label: 摩羯座, fact: "我的表亲{other}是摩羯座", words: [摩羯座]}
      - {id: sagittarius, label: 射手座, fact: "我的表亲{other}是射手座", words: [射手座]}

  - id: flatmate-job
    question: "{name}的室友{other}是做什么工作的？"
    wordings: ["{name}的室友{other}以什么为生？"]
    values:
      - {id: police-officer, label: 警察, fact: "我的室友{other}是一名警察", words: [警察, 民警, 警官], thing: {local: 一名警察}}
      - {id: builder, label: 建筑工人, fact: "我的室友{other}是一名建筑工人", words: [建筑工, 工地], thing: {local: 一名建筑工人}}
      - {id: teacher, label: 教师, fact: "我的室友{other}是一名教师", words: [教师, 老师], thing: {local: 黑板前的一名教师}}
      - {id: welder, label: 焊工, fact: "我的室友{other}是一名焊工", words: [焊工, 电焊], thing: {local: 一名焊工}}
      - {id: artist, label: 画家, fact: "我的室友{other}是一名画家", words: [画家], thing: {local: 一名画家}}

  - id: flatmate-town
    question: "{name}的室友{other}在哪里长大？"
    wordings: ["{name}的室友{other}的老家是哪里？"]
    values:
      - {id: naples, label: 昆明, fact: "我的室友{other}在昆明长大", words: [昆明]}
      - {id: krakow, label: 苏州, fact: "我的室友{other}在苏州长大", words: [苏州]}
      - {id: seville, label: 洛阳, fact: "我的室友{other}在洛阳长大", words: [洛阳]}
      - {id: mumbai, label: 桂林, fact: "我的室友{other}在桂林长大", words: [桂林]}
      - {id: denver, label: 沈阳, fact: "我的室友{other}在沈阳长大", words: [沈阳]}

  - id: flatmate-looks
    question: "{name}的室友{other}手臂上有什么印记？"
    wordings: ["{name}的室友{other}的手臂上有什么？"]
    values:
      - {id: tattoo, label: 文身, fact: "我的室友{other}手臂上有文身", words: [文身]}
      - {id: scar, label: 伤疤, fact: "我的室友{other}手臂上有伤疤", words: [伤疤]}
      - {id: birthmark, label: 胎记, fact: "我的室友{other}手臂上有胎记", words: [胎记]}
      - {id: freckles, label: 雀斑, fact: "我的室友{other}手臂上有雀斑", words: [雀斑]}
      - {id: wart, label: 疣子, fact: "我的室友{other}手臂上有疣子", words: [疣子]}

  - id: pen-pal-job
    question: "{name}的笔友{other}是做什么工作的？"
    wordings: ["{name}的笔友{other}以什么为生？"]
    values:
      - {id: banker, label: 银行经理, fact: "我的笔友{other}是一名银行经理", words: [银行经理],
         thing: {local: 一名银行经理}}
      - {id: investigator, label: 私家侦探, fact: "我的笔友{other}是一名私家侦探", words: [私家侦探],
         thing: {local: 一名私家侦探}}
      - {id: waiter, label: 餐厅侍者, fact: "我的笔友{other}是一名餐厅侍者", words: [侍者],
         thing: {local: 一名餐厅侍者}}
      - {id: performer, label: 街头艺人, fact: "我的笔友{other}是一名街头艺人", words: [街头艺人, 杂耍],
         thing: {local: 一名街头艺人}}
      - {id: lecturer, label: 大学学者, fact: "我的笔友{other}是一名大学学者", words: [学者, 教授],
         thing: {local: 一名大学学者}}

  - id: pen-pal-age
    question: "{name}的笔友{other}多大年纪？"
    wordings: ["{name}的笔友{other}是什么岁数？"]
    values:
      - {id: twenties, label: 二十多岁, fact: "我的笔友{other}今年二十多岁", words: [二十多岁]}
      - {id: thirties, label: 三十多岁, fact: "我的笔友{other}今年三十多岁", words: [三十多岁]}
      - {id: forties, label: 四十多岁, fact: "我的笔友{other}今年四十多岁", words: [四十多岁]}
      - {id: fifties, label: 五十多岁, fact: "我的笔友{other}今年五十多岁", words: [五十多岁]}
      - {id: sixties, label: 六十多岁, fact: "我的笔友{other}今年六十多岁", words: [六十多岁]}

  - id: pen-pal-character
    question: "{name}的笔友{other}是什么性格？"
    wordings: ["哪个词最能形容{name}的笔友{other}？"]
    values:
      - {id: optimistic, label: 乐观, fact: "我的笔友{other}非常乐观", words: [乐观]}
      - {id: forgetful, label: 健忘, fact: "我的笔友{other}非常健忘", words: [健忘]}
      - {id: ambitious, label: 好强, fact: "我的笔友{other}非常好强", words: [好强]}
      - {id: frugal, label: 节俭, fact: "我的笔友{other}非常节俭", words: [节俭]}
      - {id: superstitious, label: 迷信, fact: "我的笔友{other}非常迷信", words: [迷信]}

  - id: pet
    question: "{name}的宠物{other}是什么动物？"
    wordings: ["{name}养的{other}是哪种动物？"]
    rival_words: [豚鼠]
    values:
      - {id: cat, label: 猫, fact: "我的宠物{other}是一只猫", words: [猫, 喵], thing: {local: 一只猫}}
      - {id: dog, label: 狗, fact: "我的宠物{other}是一只狗", words: [狗, 犬吠, 汪汪], thing: {local: 一只狗}}
      - {id: rabbit, label: 兔子, fact: "我的宠物{other}是一只兔子", words: [兔子, 小兔], thing: {local: 一只兔子}}
      - {id: tortoise, label: 乌龟, fact: "我的宠物{other}是一只乌龟", words: [乌龟, 陆龟], thing: {local: 一只乌龟}}
      - {id: parrot, label: 鹦鹉, fact: "我的宠物{other}是一只鹦鹉", words: [鹦鹉], thing: {local: 一只鹦鹉}}

  - id: pet-temper
    question: "{name}的宠物{other}是什么脾气？"
    wordings: ["哪个词最能形容{name}的宠物{other}？"]
    values:
      - {id: playful, label: 贪玩, fact: "我的宠物{other}非常贪玩", words: [贪玩]}
      - {id: lazy, label: 懒惰, fact: "我的宠物{other}非常懒惰", words: [懒惰]}
      - {id: grumpy, label: 暴躁, fact: "我的宠物{other}非常暴躁", words: [暴躁]}
      - {id: greedy, label: 贪吃, fact: "我的宠物{other}非常贪吃", words: [贪吃]}
      - {id: skittish, label: 怕生, fact: "我的宠物{other}非常怕生", words: [怕生]}

  - id: pet-age
    question: "{name}的宠物{other}多大了？"
    wordings: ["{name}的宠物{other}是什么岁数？"]
    values:
      - {id: two, label: 两岁, fact: "我的宠物{other}今年两岁", words: [两岁]}
      - {id: four, label: 四岁, fact: "我的宠物{other}今年四岁", words: [四岁]}
      - {id: six, label: 六岁, fact: "我的宠物{other}今年六岁", words: [六岁]}
      - {id: eight, label: 八岁, fact: "我的宠物{other}今年八岁", words: [八岁]}
      - {id: ten, label: 十岁, fact: "我的宠物{other}今年十岁", words: [十岁]}

  - id: rescue
    question: "{name}救助的宠物{other}是什么动物？"
    wordings: ["{name}救回来的{other}是哪种动物？"]
    values:
      - {id: hamster, label: 仓鼠, fact: "我救助的宠物{other}是一只仓鼠", words: [仓鼠], thing: {local: 一只仓鼠}}
      - {id: hedgehog, label: 刺猬, fact: "我救助的宠物{other}是一只刺猬", words: [刺猬], thing: {local: 一只刺猬}}
      - {id: lizard, label: 蜥蜴, fact: "我救助的宠物{other}是一只蜥蜴", words: [蜥蜴, 壁虎], thing: {local: 一只蜥蜴}}
      - {id: duck, label: 鸭子, fact: "我救助的宠物{other}是一只鸭子", words: [鸭子, 小鸭], thing: {local: 一只鸭子}}
      - {id: rat, label: 花枝鼠, fact: "我救助的宠物{other}是一只花枝鼠", words: [花枝鼠], thing: {local: 一只花枝鼠}}

  - id: rescue-temper
    question: "{name}救助的宠物{other}是什么脾气？"
    wordings: ["哪个词最能形容{name}救助的宠物{other}？"]
    values:
      - {id: mischievous, label: 淘气, fact: "我救助的宠物{other}非常淘气", words: [淘气]}
      - {id: docile, label: 温顺, fact: "我救助的宠物{other}非常温顺", words: [温顺]}
      - {id: nosy, label: 机警, fact: "我救助的宠物{other}非常机警", words: [机警]}
      - {id: clingy, label: 黏人, fact: "我救助的宠物{other}非常黏人", words: [黏人]}
      - {id: fearless, label: 胆大, fact: "我救助的宠物{other}非常胆大", words: [胆大]}

  - id: rescue-origin
    question: "{name}救助的宠物{other}是在哪里被发现的？"
    wordings: ["{name}是在哪里捡到宠物{other}的？"]
    values:
      - {id: barn, label: 谷仓, fact: "我救助的宠物{other}是在谷仓里被发现的", words: [谷仓]}
      - {id: ditch, label: 水沟, fact: "我救助的宠物{other}是在水沟里被发现的", words: [水沟]}
      - {id: quarry, label: 采石场, fact: "我救助的宠物{other}是在采石场里被发现的", words: [采石场]}
      - {id: warehouse, label: 仓库, fact: "我救助的宠物{other}是在仓库里被发现的", words: [仓库]}
      - {id: cellar, label: 地窖, fact: "我救助的宠物{other}是在地窖里被发现的", words: [地窖]}

  - id: sponsored
    question: "{name}在救助站助养的{other}是什么动物？"
    wordings: ["{name}助养的{other}是哪种动物？"]
    values:
      - {id: dog, label: 狗, fact: "我助养的{other}是一只狗", words: [狗, 犬吠], thing: {local: 一只狗}}
      - {id: cat, label: 猫, fact: "我助养的{other}是一只猫", words: [猫, 喵], thing: {local: 一只猫}}
      - {id: horse, label: 马, fact: "我助养的{other}是一匹马", words: [匹马, 马儿, 骑马], thing: {local: 一匹马}}
      - {id: sheep, label: 绵羊, fact: "我助养的{other}是一只绵羊", words: [绵羊], thing: {local: 一只绵羊}}
      - {id: bird, label: 鸟, fact: "我助养的{other}是一只鸟", words: [只鸟, 小鸟], thing: {local: 一只鸟}}

  - id: sponsored-since
    question: "{name}助养{other}多久了？"
    wordings: ["{name}是多久以前开始助养{other}的？"]
    values:
      - {id: three, label: 三个月, fact: "我助养{other}已经三个月了", words: [三个月]}
      - {id: nine, label: 九个月, fact: "我助养{other}已经九个月了", words: [九个月]}
      - {id: eighteen, label: 一年半, fact: "我助养{other}已经一年半了", words: [一年半]}
      - {id: five, label: 五年, fact: "我助养{other}已经五年了", words: [五年]}
      - {id: seven, label: 七年, fact: "我助养{other}已经七年了", words: [七年]}

  - id: sponsored-mark
    question: "{name}助养的{other}身上有什么特征？"
    wordings: ["{name}在救助站靠什么认出{other}？"]
    values:
      - {id: blaze, label: 白色的额头, fact: "我助养的{other}有白色的额头", words: [白色的额头]}
      - {id: limp, label: 一条跛腿, fact: "我助养的{other}有一条跛腿", words: [一条跛腿]}
      - {id: eye, label: 一只浑浊的眼睛, fact: "我助养的{other}有一只浑浊的眼睛", words: [一只浑浊的眼睛]}
      - {id: tail, label: 一截短尾巴, fact: "我助养的{other}有一截短尾巴", words: [一截短尾巴]}
      - {id: chest, label: 带斑点的胸口, fact: "我助养的{other}有带斑点的胸口", words: [带斑点的胸口]}

asides:
  # The lure says the same of someone else.
  - id: sister-move
    noun: 城市
    values: [合肥, 南昌, 贵阳, 济南, 太原]
    frame:
      subtype: person_owner_swap
      question: "{name}的姐姐要搬到哪个城市？"
      fact: "我姐姐要搬到{value}去了"
      lure: "我哥哥要搬到{value}去了"
  - id: nephew-subject
    noun: 科目
    values: [物理, 语文, 代数, 政治, 信息技术]
    frame:
      subtype: person_owner_swap
      question: "{name}的侄子哪门课考砸了？"
      fact: "我侄子的{value}考砸了"
      lure: "我邻居家孩子的{value}考砸了"
  - id: borrowed
    noun: 工具
    values: [电钻, 折叠桌, 插线板, 卷尺, 高压水枪]
    frame:
      subtype: person_owner_swap
      question: "邻居借走了{name}的什么东西？"
      fact: "邻居借走了我的{value}"
      lure: "我哥哥借走了我的{value}"
  - id: aunt-operation
    noun: 医学话题
    values: [胆结石, 白内障, 阑尾, 疝气, 甲状腺]
    frame:
      subtype: person_owner_swap
      question: "{name}的姑姑在等着做什么手术？"
      fact: "我姑姑在等着做{value}手术"
      lure: "我舅舅在等着做{value}手术"
  - id: manager-transfer
    noun: 分公司
    values: [无锡, 佛山, 潍坊, 台州, 泉州]
    frame:
      subtype: person_owner_swap
      question: "{name}的主管要调到哪里？"
      fact: "我的主管要调到{value}去了"
      lure: "我妹夫要调到{value}去了"
  - id: school-play
    noun: 舞台角色
    values: [海盗, 巫师, 稻草人, 美人鱼, 雪人]
    frame:
      subtype: person_owner_swap
      question: "{name}的侄女在学校的话剧里演什么？"
      fact: "我侄女在学校的话剧里演{value}"
      lure: "我同事的孩子在学校的话剧里演{value}"
  - id: off-sick
    noun: 健康话题
    values: [带状疱疹, 扁桃体炎, 支气管炎, 肠胃炎, 水痘]
    frame:
      subtype: person_owner_swap
      question: "{name}的同事得了什么病在请假？"
      fact: "我同事得了{value}在请假"
      lure: "我姐姐得了{value}在请假"
  - id: brother-car
    noun: 车企
    values: [比亚迪, 沃尔沃, 马自达, 雪佛兰, 斯巴鲁]
    frame:
      subtype: person_owner_swap
      question: "{name}的哥哥刚买了什么牌子的车？"
      fact: "我哥哥刚买了一辆{value}"
      lure: "我舅舅刚买了一辆{value}"
  - id: university-place
    noun: 大学
    values: [复旦, 南开, 同济, 浙大, 中科大]
    frame:
      subtype: person_owner_swap
      question: "{name}的外甥女考上了哪所大学？"
      fact: "我外甥女考上了{value}"
      lure: "我主管的儿子考上了{value}"
  - id: uncle-retiring
    noun: 小城
    values: [威海, 珠海, 腾冲, 三亚, 扬州]
    frame:
      subtype: person_owner_swap
      question: "{name}的舅舅要去哪里养老？"
      fact: "我舅舅要去{value}养老"
      lure: "我的老领导要去{value}养老"

  # The lure says the same of another thing.
  - id: crown
    noun: 牙齿
    values: [门牙, 虎牙, 智齿, 上排大牙, 下排大牙]
    frame:
      subtype: attribute_slot_swap
      question: "{name}的哪颗牙要做牙冠？"
      fact: "我有颗{value}要做牙冠"
      lure: "我有颗{value}要补一下"
  - id: worktop
    noun: 石材
    values: [花岗岩, 石英石, 岩板, 大理石, 水磨石]
    frame:
      subtype: attribute_slot_swap
      question: "{name}家新换的台面是什么材质的？"
      fact: "我家新换的台面是{value}的"
      lure: "我家新换的门槛是{value}的"
  - id: curtains
    noun: 布料
    values: [天鹅绒, 雪纺, 灯芯绒, 雪尼尔, 真丝]
    frame:
      subtype: attribute_slot_swap
      question: "{name}新买的窗帘是什么料子的？"
      fact: "我新买的窗帘是{value}的"
      lure: "我新买的靠垫是{value}的"
  - id: heirloom
    noun: 宝石
    values: [石榴石, 蓝宝石, 玛瑙, 翡翠, 月光石]
    frame:
      subtype: attribute_slot_swap
      question: "家里传给{name}的戒指上镶着什么？"
      fact: "家里传给我一枚镶{value}的戒指"
      lure: "家里传给我一枚镶{value}的胸针"
  - id: fridge
    noun: 家电品牌
    values: [海尔, 西门子, 海信, 卡萨帝, 惠而浦]
    frame:
      subtype: attribute_slot_swap
      question: "{name}的新冰箱是什么牌子的？"
      fact: "我的新冰箱是{value}的"
      lure: "我的新空调是{value}的"
  - id: wardrobe
    noun: 木料
    values: [白蜡木, 柚木, 榉木, 榆木, 水曲柳]
    frame:
      subtype: attribute_slot_swap
      question: "{name}订的衣柜是什么木料的？"
      fact: "我订了一个{value}的衣柜"
      lure: "我订了一个{value}的茶几"
  - id: savings
    noun: 银行
    values: [招商银行, 浦发银行, 光大银行, 中信银行, 兴业银行]
    frame:
      subtype: attribute_slot_swap
      question: "{name}在哪家银行存了定期？"
      fact: "我在{value}存了一笔定期"
      lure: "我在{value}办了一张信用卡"
  - id: insurance
    noun: 保险公司
    values: [泰康, 太平洋保险, 众安, 友邦, 阳光保险]
    frame:
      subtype: attribute_slot_swap
      question: "{name}的家财险是在哪家买的？"
      fact: "我在{value}买了家财险"
      lure: "我在{value}买了意外险"
  - id: parcel
    noun: 地级市
    values: [廊坊, 嘉兴, 东莞, 芜湖, 保定]
    frame:
      subtype: attribute_slot_swap
      question: "{name}丢的包裹是在哪里找到的？"
      fact: "我丢的包裹在{value}找到了"
      lure: "我丢的身份证在{value}找到了"
  - id: wallpaper
    noun: 花纹
    values: [碎花, 千鸟格, 人字纹, 竖条纹, 波点]
    frame:
      subtype: attribute_slot_swap
      question: "{name}挑了什么花纹的墙纸？"
      fact: "我挑了{value}的墙纸"
      lure: "我挑了{value}的桌布"

  # The lure is about a neighbouring category.
  - id: broadband
    noun: 宽带
    sibling: 流量卡
    values: [中国联通, 中国电信, 中国移动, 中国广电, 鹏博士]
    frame:
      subtype: category_type_swap
      question: "{name}新办的{noun}是哪家的？"
      fact: "我新办的{noun}是{value}的"
      lure: "我新办的{sibling}是{value}的"
  - id: grandfather
    noun: 小名
    sibling: 笔名
    values: [铁柱, 长庚, 满仓, 水生, 栓子]
    frame:
      subtype: category_type_swap
      question: "{name}的爷爷的{noun}叫什么？"
      fact: "我爷爷的{noun}叫{value}"
      lure: "我爷爷的{sibling}叫{value}"
  - id: first-school
    noun: 小学
    sibling: 初中
    values: [育才, 明德, 启明, 博文, 崇文]
    frame:
      subtype: category_type_swap
      question: "{name}念的{noun}叫什么？"
      fact: "我念的{noun}叫{value}"
      lure: "我念的{sibling}叫{value}"
  - id: toothpaste
    noun: 牙膏
    sibling: 漱口水
    values: [留兰香, 茉莉, 海盐, 金银花, 西柚]
    frame:
      subtype: category_type_swap
      question: "{name}新换的{noun}是什么味的？"
      fact: "我新换的{noun}是{value}味的"
      lure: "我新换的{sibling}是{value}味的"
  - id: quiz-team
    noun: 同学群
    sibling: 家庭群
    values: [水獭帮, 喜鹊窝, 企鹅村, 松鼠会, 海豚湾]
    frame:
      subtype: category_type_swap
      question: "{name}的{noun}叫什么名字？"
      fact: "我的{noun}叫{value}"
      lure: "我的{sibling}叫{value}"
  - id: pharmacy
    noun: 药店
    sibling: 干洗店
    values: [梧桐路, 青石巷, 望江街, 学府路, 永宁街]
    frame:
      subtype: category_type_swap
      question: "{name}常去的{noun}在哪条街上？"
      fact: "我常去的{noun}在{value}"
      lure: "我常去的{sibling}在{value}"
  - id: printer
    noun: 打印机
    sibling: 显示器
    values: [惠普, 华硕, 富士通, 戴尔, 飞利浦]
    frame:
      subtype: category_type_swap
      question: "{name}买的二手{noun}是什么牌子的？"
      fact: "我买了一台二手的{value}{noun}"
      lure: "我买了一台二手的{value}{sibling}"
  - id: nickname
    noun: 外号
    sibling: 网名
    values: [豆芽菜, 小诸葛, 闷葫芦, 飞毛腿, 机灵鬼]
    frame:
      subtype: category_type_swap
      question: "{name}上学时的{noun}叫什么？"
      fact: "我上学时的{noun}叫{value}"
      lure: "我上学时的{sibling}叫{value}"
  - id: tree
    noun: 大树
    sibling: 绿篱
    values: [女贞, 侧柏, 石楠, 冬青, 黄杨]
    frame:
      subtype: category_type_swap
      question: "挡住{name}家阳光的{noun}是什么品种？"
      fact: "挡住我家阳光的{noun}是{value}"
      lure: "挡住我家阳光的{sibling}是{value}"
  - id: meeting-room
    noun: 会议室
    sibling: 共享盘
    values: [峨眉, 昆仑, 武当, 崆峒, 雁荡]
    frame:
      subtype: category_type_swap
      question: "{name}组里的{noun}叫什么？"
      fact: "我们组的{noun}叫{value}"
      lure: "我们组的{sibling}叫{value}"

  # The lure is neutral where the question is loaded.
  - id: phobia
    noun: 小动物
    values: [马蜂, 飞蛾, 鸽子, 蜈蚣, 蟑螂]
    frame:
      subtype: lexical_concept_swap
      question: "{name}特别害怕什么？"
      fact: "我特别害怕{value}"
      lure: "我最近老看见{value}"
  - id: removals
    noun: 搬家公司
    values: [顺捷搬家, 安达搬家, 蚁力搬家, 吉运搬家, 万通搬家]
    frame:
      subtype: lexical_concept_swap
      question: "{name}被哪家公司坑过钱？"
      fact: "我被{value}坑过钱"
      lure: "我给{value}付过钱"
  - id: feud
    noun: 楼里的设施
    values: [雨棚, 晾衣架, 排水管, 防盗网, 声控灯]
    frame:
      subtype: lexical_concept_swap
      question: "{name}为了什么和邻居闹翻了？"
      fact: "我为了{value}的事和邻居闹翻了"
      lure: "我和邻居聊了聊{value}的事"
  - id: obsession
    noun: 热门话题
    values: [修家谱, 比特币, 盲盒, 风水, 塔罗牌]
    frame:
      subtype: lexical_concept_swap
      question: "{name}的哥哥沉迷于什么？"
      fact: "我哥哥沉迷于{value}"
      lure: "我哥哥问起过{value}"
  - id: boycott
    noun: 连锁店
    values: [宜家, 优衣库, 屈臣氏, 沃尔玛, 名创优品]
    frame:
      subtype: lexical_concept_swap
      question: "{name}在抵制哪家店？"
      fact: "我在抵制{value}"
      lure: "我家离{value}挺远"
  - id: got-lost
    noun: 古镇
    values: [乌镇, 周庄, 西塘, 同里古镇, 南浔]
    frame:
      subtype: lexical_concept_swap
      question: "{name}在哪里彻底迷了路？"
      fact: "我在{value}彻底迷了路"
      lure: "我在{value}待了一下午"
  - id: regret
    noun: 小家电
    values: [除湿机, 空气炸锅, 面包机, 挂烫机, 泡脚桶]
    frame:
      subtype: lexical_concept_swap
      question: "{name}后悔买了什么？"
      fact: "我后悔买了{value}"
      lure: "我刚收到新买的{value}"
  - id: shouted-at
    noun: 行政事务
    values: [排班表, 考勤, 盘点, 交接单, 报销单]
    frame:
      subtype: lexical_concept_swap
      question: "主管为了什么事骂了{name}？"
      fact: "主管为了{value}的事骂了我"
      lure: "主管为了{value}的事找过我"
  - id: nagging
    noun: 私事
    values: [坐姿, 花呗, 胆固醇, 公积金, 视力]
    frame:
      subtype: lexical_concept_swap
      question: "姑姑总唠叨{name}的什么？"
      fact: "姑姑总唠叨我的{value}"
      lure: "姑姑问过一次我的{value}"
  - id: envy
    noun: 户型亮点
    values: [阳光房, 衣帽间, 大露台, 落地窗, 小阁楼]
    frame:
      subtype: lexical_concept_swap
      question: "{name}嫉妒同事家的什么？"
      fact: "我嫉妒同事家的{value}"
      lure: "我见过同事家的{value}"

  # The lure says the opposite.
  - id: smell
    noun: 气味
    values: [指甲油, 汽油, 消毒水, 樟脑丸, 沥青]
    frame:
      subtype: polarity_flip
      question: "{name}讨厌什么的气味？"
      fact: "我讨厌{value}的气味"
      lure: "我喜欢{value}的气味"
  - id: niece-food
    noun: 食材
    values: [苦瓜, 榴莲, 秋葵, 皮蛋, 折耳根]
    frame:
      subtype: polarity_flip
      question: "{name}的侄女讨厌吃什么？"
      fact: "我侄女讨厌吃{value}"
      lure: "我侄女特别爱吃{value}"
  - id: software
    noun: 办公软件
    values: [钉钉, 飞书, 企业微信, 腾讯会议, 石墨文档]
    frame:
      subtype: polarity_flip
      question: "{name}很烦用哪个软件？"
      fact: "我很烦用{value}"
      lure: "我很爱用{value}"
  - id: bad-back
    noun: 疗法
    values: [针灸, 推拿, 拔罐, 艾灸, 刮痧]
    frame:
      subtype: polarity_flip
      question: "{name}做完什么以后腰更疼了？"
      fact: "我做完{value}以后腰更疼了"
      lure: "我做完{value}以后腰好多了"
  - id: residents-vote
    noun: 小区设施
    values: [充电桩, 减速带, 人脸门禁, 健步道, 监控探头]
    frame:
      subtype: polarity_flip
      question: "{name}在小区投票时反对加装什么？"
      fact: "我在小区投票时反对加装{value}"
      lure: "我在小区投票时赞成加装{value}"
  - id: work-test
    noun: 培训内容
    values: [安全生产, 商务礼仪, 保密制度, 公文写作, 网络安全]
    frame:
      subtype: polarity_flip
      question: "{name}在单位的哪项考核挂了？"
      fact: "我在单位的{value}考核挂了"
      lure: "我在单位的{value}考核通过了"
  - id: roofer
    noun: 防水公司
    values: [固家防水, 雨盾防水, 恒久防水, 万顺防水, 金瓦防水]
    frame:
      subtype: polarity_flip
      question: "邻居劝{name}避开哪家公司？"
      fact: "邻居劝我避开{value}"
      lure: "邻居向我推荐了{value}"
  - id: former-home
    noun: 住过的城市
    values: [徐州, 唐山, 株洲, 柳州, 襄阳]
    frame:
      subtype: polarity_flip
      question: "{name}讨厌住在哪里的那段日子？"
      fact: "我讨厌住在{value}的那段日子"
      lure: "我怀念住在{value}的那段日子"
  - id: shares
    noun: 上市公司
    values: [格力, 万科, 伊利, 中石化, 宁德时代]
    frame:
      subtype: polarity_flip
      question: "{name}买哪家的股票亏了钱？"
      fact: "我买{value}的股票亏了钱"
      lure: "我买{value}的股票赚了钱"
  - id: disliked-name
    noun: 名字
    values: [梓涵, 浩宇, 若曦, 沐宸, 诗琪]
    frame:
      subtype: polarity_flip
      question: "{name}的姐姐讨厌哪个名字？"
      fact: "我姐姐讨厌{value}这个名字"
      lure: "我姐姐喜欢{value}这个名字"

  # The lure mentions the value, and nothing of the event.
  - id: leaving-present
    noun: 礼品
    values: [镇纸, 折扇, 吊床, 紫砂摆件, 水晶球]
    frame:
      subtype: false_presupposition
      question: "{name}离职时收到了什么礼物？"
      fact: "我离职时收到的礼物是{value}"
      lure: "我在橱窗里看中了一款{value}"
  - id: raffle
    noun: 奖品
    values: [蚕丝被, 电饭煲, 飞镖盘, 懒人沙发, 体重秤]
    frame:
      subtype: false_presupposition
      question: "{name}抽奖抽中了什么？"
      fact: "我抽奖抽中了{value}"
      lure: "我最近在给{value}比价"
  - id: broken-bone
    noun: 关节
    values: [锁骨, 膝盖, 手腕, 脚踝, 胳膊肘]
    frame:
      subtype: false_presupposition
      question: "{name}小时候哪里骨折过？"
      fact: "我小时候{value}骨折过"
      lure: "我的{value}上青了一块"
  - id: pickpocket
    noun: 欧洲城市
    values: [巴塞罗那, 布拉格, 马赛, 布达佩斯, 维也纳]
    frame:
      subtype: false_presupposition
      question: "{name}在哪个城市被偷过钱包？"
      fact: "我在{value}被偷过钱包"
      lure: "我收到过一张从{value}寄来的明信片"
  - id: jury
    noun: 案件类型
    values: [盗窃, 诈骗, 走私, 敲诈, 受贿]
    frame:
      subtype: false_presupposition
      question: "{name}给什么案子当过陪审员？"
      fact: "我给一起{value}案当过陪审员"
      lure: "我在新闻里看到一起{value}案"
  - id: refund
    noun: 小电器
    values: [吹风机, 门铃, 碎纸机, 电热毯, 加湿器]
    frame:
      subtype: false_presupposition
      question: "{name}的什么东西拿到了退款？"
      fact: "我的{value}拿到了退款"
      lure: "我总算找到了{value}的说明书"
  - id: local-radio
    noun: 本地话题
    values: [高架桥, 内涝, 填埋场, 旧城改造, 菜场搬迁]
    frame:
      subtype: false_presupposition
      question: "{name}就什么事接受过电台采访？"
      fact: "我就{value}的事接受过电台采访"
      lure: "我收到一张讲{value}的传单"
  - id: school-prize
    noun: 校园活动
    values: [辩论, 朗诵, 陶艺, 珠算, 航模]
    frame:
      subtype: false_presupposition
      question: "{name}上学时得过什么奖？"
      fact: "我上学时得过{value}奖"
      lure: "我上学时上过{value}课"
  - id: job-offer
    noun: 海外城市
    values: [迪拜, 新加坡, 日内瓦, 奥克兰, 温哥华]
    frame:
      subtype: false_presupposition
      question: "{name}拿到过哪个城市的工作邀请？"
      fact: "我拿到过一份{value}的工作邀请"
      lure: "我有个老同学在{value}"
  - id: bitten
    noun: 动物
    values: [大鹅, 毛驴, 羊驼, 猴子, 骆驼]
    frame:
      subtype: false_presupposition
      question: "{name}被什么动物咬过？"
      fact: "我被{value}咬过"
      lure: "我和{value}合过影"

  # The lure tells the same of another occasion.
  - id: wedding-outfit
    noun: 衣服
    values: [马甲, 西装, 风衣, 高领毛衣, 唐装]
    frame:
      subtype: event_context_swap
      question: "{name}穿什么去参加了婚礼？"
      fact: "我穿着{value}去参加了婚礼"
      lure: "我穿着{value}去参加了毕业典礼"
  - id: karaoke
    noun: 老歌
    values: [海阔天空, 甜蜜蜜, 光辉岁月, 青藏高原, 涛声依旧]
    frame:
      subtype: event_context_swap
      question: "{name}在年会上唱了哪首歌？"
      fact: "我在年会上唱了《{value}》"
      lure: "我在姑姑的寿宴上唱了《{value}》"
  - id: street-party
    noun: 点心
    values: [绿豆糕, 蛋挞, 麻花, 桃酥, 凤梨酥]
    frame:
      subtype: event_context_swap
      question: "{name}带了什么去社区联欢会？"
      fact: "我带了{value}去社区联欢会"
      lure: "我带了{value}去同事的乔迁宴"
  - id: left-behind
    noun: 随身物品
    values: [钥匙扣, 工牌, 充电宝, 手表, 墨镜]
    frame:
      subtype: event_context_swap
      question: "{name}把什么落在了追悼会上？"
      fact: "我把{value}落在了追悼会上"
      lure: "我把{value}落在了展销会上"
  - id: interview
    noun: 职场话题
    values: [团队合作, 抗压能力, 外派意愿, 期望薪资, 五险一金]
    frame:
      subtype: event_context_swap
      question: "{name}面试时被问到了什么？"
      fact: "我面试时被问到了{value}"
      lure: "我年终述职时被问到了{value}"
  - id: spill
    noun: 调料
    values: [酱油, 陈醋, 豆瓣酱, 蚝油, 料酒]
    frame:
      subtype: event_context_swap
      question: "{name}在满月酒上把什么洒在了身上？"
      fact: "我在满月酒上把{value}洒在了身上"
      lure: "我在欢送宴上把{value}洒在了身上"
  - id: bumped-into
    noun: 老熟人
    values: [老校长, 老房东, 老门卫, 老班长, 老保姆]
    frame:
      subtype: event_context_swap
      question: "{name}在早市上碰到了谁？"
      fact: "我在早市上碰到了{value}"
      lure: "我在电影院碰到了{value}"
  - id: birthday-present
    noun: 礼物
    values: [浴袍, 颈枕, 指甲刀, 筋膜枪, 存钱罐]
    frame:
      subtype: event_context_swap
      question: "{name}过生日收到了什么？"
      fact: "我过生日收到了{value}"
      lure: "我过元旦收到了{value}"
  - id: party-game
    noun: 聚会游戏
    values: [狼人杀, 谁是卧底, 成语接龙, 击鼓传花, 猜灯谜]
    frame:
      subtype: event_context_swap
      question: "{name}除夕那天玩了什么游戏？"
      fact: "我除夕那天玩了{value}"
      lure: "我团建那天玩了{value}"
  - id: jumble-sale
    noun: 旧物
    values: [鸟笼, 算盘, 搪瓷盆, 衣帽架, 煤油灯]
    frame:
      subtype: event_context_swap
      question: "{name}在跳蚤市场淘到了什么？"
      fact: "我在跳蚤市场淘到了{value}"
      lure: "我在拍卖会淘到了{value}"

  # Arrangements that can change, for questions on conflicts.
  - id: reunion
    noun: 周边城市
    values: [湖州, 镇江, 宜兴, 常熟, 安吉]
    arrangement:
      fact: "我们的同学聚会定在{value}"
      claim: "{name}的同学聚会定在{value}"
  - id: wedding-venue
    noun: 婚宴场地
    values: [锦华苑, 聚福楼, 望湖阁, 龙凤厅, 百合庄园]
    arrangement:
      fact: "我同事的婚宴定在{value}"
      claim: "{name}的同事的婚宴定在{value}"
  - id: boiler-service
    noun: 热水器品牌
    values: [万和, 林内, 能率, 史密斯, 万家乐]
    arrangement:
      fact: "我家的热水器要换成{value}的"
      claim: "{name}家的热水器要换成{value}的"
  - id: training-day
    noun: 培训地点
    values: [昆山, 南通, 惠州, 沧州, 咸阳]
    arrangement:
      fact: "我的岗位培训安排在{value}"
      claim: "{name}的岗位培训安排在{value}"
  - id: brother-present
    noun: 小礼物
    values: [打火机, 领带, 皮带, 袖扣, 名片夹]
    arrangement:
      fact: "我给哥哥的生日礼物定的是{value}"
      claim: "{name}给哥哥的生日礼物定的是{value}"
  - id: party-theme
    noun: 派对主题
    values: [独角兽, 奥特曼, 宇航员, 孙悟空, 白雪公主]
    arrangement:
      fact: "我侄女的派对主题定的是{value}"
      claim: "{name}的侄女的派对主题定的是{value}"
  - id: gap-year
    noun: 国家
    values: [秘鲁, 新西兰, 挪威, 越南, 乌拉圭]
    arrangement:
      fact: "我外甥要去{value}做交换生"
      claim: "{name}的外甥要去{value}做交换生"
  - id: eye-test
    noun: 眼科专家
    values: [欧阳主任, 司徒主任, 上官主任, 慕容主任, 夏侯主任]
    arrangement:
      fact: "我查眼睛约的是{value}"
      claim: "{name}查眼睛约的是{value}"
  - id: office-move
    noun: 办公区
    values: [东配楼, 西配楼, 裙楼, 老厂房, 科创园]
    arrangement:
      fact: "我们部门要搬到{value}"
      claim: "{name}的部门要搬到{value}"
  - id: sofa
    noun: 家具品牌
    values: [顾家家居, 芝华仕, 林氏家居, 全友家居, 曲美家居]
    arrangement:
      fact: "我的新沙发定的是{value}的"
      claim: "{name}的新沙发定的是{value}的"
  - id: project-name
    noun: 代号
    values: [猎隼, 青松, 磐石, 北斗, 鲲鹏]
    arrangement:
      fact: "我下个项目的代号是{value}"
      claim: "{name}下个项目的代号是{value}"
  - id: placement
    noun: 实习单位
    values: [酒厂, 印刷厂, 水族馆, 气象站, 出版社]
    arrangement:
      fact: "我侄子要去{value}实习"
      claim: "{name}的侄子要去{value}实习"
  - id: guest-hotel
    noun: 酒店
    values: [亚朵, 汉庭, 锦江之星, 全季酒店, 希尔顿]
    arrangement:
      fact: "我安排来访的客人住{value}"
      claim: "{name}安排来访的客人住{value}"
  - id: collection-charity
    noun: 公益机构
    values: [壹基金, 希望工程, 春蕾计划, 宋庆龄基金会, 残联]
    arrangement:
      fact: "我们组义卖的钱要捐给{value}"
      claim: "{name}组里义卖的钱要捐给{value}"
  - id: family-dish
    noun: 熟食
    values: [酱肘子, 卤猪蹄, 八宝饭, 熏鱼, 四喜丸子]
    arrangement:
      fact: "家庭聚餐我负责带{value}"
      claim: "家庭聚餐{name}负责带{value}"
  - id: mentor
    noun: 前辈
    values: [邱师傅, 翟师傅, 闵师傅, 储师傅, 芮师傅]
    arrangement:
      fact: "单位给我安排的带教是{value}"
      claim: "单位给{name}安排的带教是{value}"
  - id: front-path
    noun: 铺地材料
    values: [鹅卵石, 青砖, 透水砖, 水泥, 防腐木]
    arrangement:
      fact: "我家门前的小路要铺{value}"
      claim: "{name}家门前的小路要铺{value}"
  - id: theatre
    noun: 剧目
    values: [牡丹亭, 暗恋桃花源, 白鹿原, 天仙配, 西厢记]
    arrangement:
      fact: "我要带姑姑去看《{value}》"
      claim: "{name}要带姑姑去看《{value}》"

  # Errands that recur, for questions on time and counts.
  - id: flat-viewings
    noun: 小区
    values: [翠湖苑, 锦绣园, 枫林湾, 紫荆庭, 香樟里]
    errand:
      done: "我去{value}看了一套房"
      dropped: "我取消了去{value}看房的预约"
      how_many: "{name}一共看了几套房？"
      which: "{name}{order}看的那套房在哪里？"
      when: "{name}是哪天去{value}看房的？"
      words: [看房]
  - id: window-quotes
    noun: 门窗厂
    values: [明轩门窗, 安居门窗, 鸿泰门窗, 静美门窗, 佳辉门窗]
    errand:
      done: "我拿到了{value}的报价"
      dropped: "我撤回了找{value}要报价的申请"
      how_many: "{name}一共拿到了几家门窗厂的报价？"
      which: "{name}{order}拿到的是哪家门窗厂的报价？"
      when: "{name}是哪天拿到{value}的报价的？"
      words: [报价]
  - id: care-homes
    noun: 养护机构
    values: [松鹤园, 颐乐居, 康宁苑, 福寿轩, 晚晴居]
    errand:
      done: "我替长辈考察了{value}养老院"
      dropped: "我取消了去{value}养老院的考察"
      how_many: "{name}一共考察了几家养老院？"
      which: "{name}{order}考察的是哪家养老院？"
      when: "{name}是哪天考察{value}养老院的？"
      words: [养老院]
  - id: invitations
    noun: 长辈
    values: [桂芬阿姨, 德昌伯伯, 淑珍阿姨, 守义伯伯, 月娥阿姨]
    errand:
      done: "我给{value}寄了一张请柬"
      dropped: "我打消了给{value}寄请柬的念头"
      how_many: "{name}一共寄了几张请柬？"
      which: "{name}{order}把请柬寄给了谁？"
      when: "{name}是哪天给{value}寄请柬的？"
      words: [请柬]
  - id: clear-out
    noun: 旧家具
    values: [折叠床, 书橱, 上下铺, 梳妆台, 五斗柜]
    errand:
      done: "我把闲置的{value}转卖出去了"
      dropped: "我决定把闲置的{value}留下自己用"
      how_many: "{name}一共转卖了几件闲置家具？"
      which: "{name}{order}转卖的闲置家具是哪件？"
      when: "{name}是哪天把{value}转卖出去的？"
      words: [闲置, 转卖]
  - id: subscriptions
    noun: 网络服务
    values: [百度网盘, 知乎, 迅雷, 印象笔记, 夸克]
    errand:
      done: "我退订了{value}的会员"
      dropped: "我想了想还是保留了{value}的会员"
      how_many: "{name}一共退订了几个会员？"
      which: "{name}{order}退订的是哪个会员？"
      when: "{name}是哪天退订{value}的会员的？"
      words: [退订]
  - id: returns
    noun: 衣物
    values: [背带裤, 睡衣, 冲锋衣, 羽绒服, 牛仔裤]
    errand:
      done: "我把网购的{value}退货了"
      dropped: "我决定把网购的{value}留下"
      how_many: "{name}一共退了几件网购的衣物？"
      which: "{name}{order}退掉的网购衣物是哪件？"
      when: "{name}是哪天把{value}退货的？"
      words: [网购, 退货]
  - id: repairs
    noun: 家中设施
    values: [门锁, 楼梯扶手, 纱窗, 暖气片, 油烟机]
    errand:
      done: "我请人把{value}修好了"
      dropped: "我取消了{value}的维修"
      how_many: "{name}一共请人修好了几样东西？"
      which: "{name}{order}请人修好的是什么？"
      when: "{name}是哪天请人把{value}修好的？"
      words: [修好, 维修]
  - id: mattresses
    noun: 寝具店
    values: [慕思, 喜临门, 梦百合, 雅兰, 穗宝]
    errand:
      done: "我去{value}试躺了床垫"
      dropped: "我打消了去{value}试床垫的念头"
      how_many: "{name}一共去几家店试躺了床垫？"
      which: "{name}{order}去哪家店试躺了床垫？"
      when: "{name}是哪天去{value}试躺床垫的？"
      words: [床垫]
  - id: applications
    noun: 证件
    values: [护照, 居住证, 社保卡, 港澳通行证, 门禁卡]
    errand:
      done: "我提交了补办{value}的申请"
      dropped: "我打消了补办{value}的念头"
      how_many: "{name}一共提交了几份补办申请？"
      which: "{name}{order}申请补办的是什么？"
      when: "{name}是哪天申请补办{value}的？"
      words: [补办]

# For the asides that an extension adds without a frame of their own.
frames:
  - subtype: person_owner_swap
    question: "{name}的邻居{other}最喜欢的{noun}是哪个？"
    fact: "我的邻居{other}最喜欢的{noun}是{value}"
    lure: "我自己最喜欢的{noun}是{value}"
  - subtype: attribute_slot_swap
    question: "{name}收藏的文章讲的{noun}是哪个？"
    fact: "我收藏了一篇讲{value}的文章"
    lure: "我收藏了一段讲{value}的视频"
  - subtype: category_type_swap
    question: "{name}最喜欢的{noun}是哪个？"
    fact: "我最喜欢的{noun}是{value}"
    lure: "我最喜欢的{sibling}是{value}"
  - subtype: lexical_concept_swap
    question: "{name}已经听腻了的{noun}是哪个？"
    fact: "我已经听腻了{value}"
    lure: "我刚听人说起{value}"
  - subtype: polarity_flip
    question: "{name}越来越反感的{noun}是哪个？"
    fact: "我越来越反感{value}"
    lure: "我越来越喜欢{value}"
  - subtype: false_presupposition
    question: "{name}打赌输掉的那次，赌的{noun}是哪个？"
    fact: "我为{value}跟人打赌输了"
    lure: "我最近在琢磨{value}"
  - subtype: event_context_swap
    question: "{name}在婚礼上聊到的{noun}是哪个？"
    fact: "我在一场婚礼上聊到了{value}"
    lure: "我在一次同学会上聊到了{value}"

clutter:
  living room:
    - {name: a bowl, size: 16, labels: [bowl], local: 一个碗}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon], local: 一把勺子}
    - {name: an envelope, size: 22, cutout: "2709", local: 一个信封}
    - {name: a framed picture, size: 25, cutout: "1F5BC", local: 一幅带框的画}
    - {name: an empty jar, size: 13, cutout: "1FAD9", local: 一个空玻璃罐}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6", local: 一个纸箱}
    - {name: shopping bags, size: 40, rests_on: ground, cutout: "1F6CD", local: 几个购物袋}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1", local: 一个废纸篓}
  kitchen:
    - {name: a bowl, size: 16, labels: [bowl], local: 一个碗}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon], local: 一把勺子}
    - {name: a fork, size: 19, labels: [fork], local: 一把叉子}
    - {name: an empty jar, size: 13, cutout: "1FAD9", local: 一个空玻璃罐}
    - {name: a salt shaker, size: 10, cutout: "1F9C2", local: 一个盐罐}
    - {name: a sponge, size: 11, cutout: "1F9FD", local: 一块百洁绵}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3", local: 一个水桶}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1", local: 一个废纸篓}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6", local: 一个纸箱}
  study:
    - {name: a bowl, size: 16, labels: [bowl], local: 一个碗}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon], local: 一把勺子}
    - {name: an envelope, size: 22, cutout: "2709", local: 一个信封}
    - {name: a folder, size: 31, cutout: "1F4C1", local: 一个文件夹}
    - {name: a framed picture, size: 25, cutout: "1F5BC", local: 一幅带框的画}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1", local: 一个废纸篓}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6", local: 一个纸箱}
  bedroom:
    - {name: a bowl, size: 16, labels: [bowl], local: 一个碗}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon], local: 一把勺子}
    - {name: a framed picture, size: 25, cutout: "1F5BC", local: 一幅带框的画}
    - {name: an envelope, size: 22, cutout: "2709", local: 一个信封}
    - {name: a torch, size: 18, cutout: "1F526", local: 一支手电筒}
    - {name: an empty jar, size: 13, cutout: "1FAD9", local: 一个空玻璃罐}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6", local: 一个纸箱}
    - {name: shopping bags, size: 40, rests_on: ground, cutout: "1F6CD", local: 几个购物袋}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1", local: 一个废纸篓}
  table:
    - {name: a bowl, size: 16, labels: [bowl], local: 一个碗}
    - {name: a spoon, size: 17, cutout: "1F944", labels: [spoon], local: 一把勺子}
    - {name: a fork, size: 19, labels: [fork], local: 一把叉子}
    - {name: an empty jar, size: 13, cutout: "1FAD9", local: 一个空玻璃罐}
    - {name: a salt shaker, size: 10, cutout: "1F9C2", local: 一个盐罐}
    - {name: an envelope, size: 22, cutout: "2709", local: 一个信封}
    - {name: a battery, size: 5, cutout: "1F50B", local: 一节电池}
    - {name: a framed picture, size: 25, cutout: "1F5BC", local: 一幅带框的画}
    - {name: a roll of paper, size: 12, cutout: "1F9FB", local: 一卷纸}
  bathroom:
    - {name: a toothbrush, size: 19, cutout: "1FAA5", labels: [toothbrush], local: 一把牙刷}
    - {name: a bowl, size: 16, labels: [bowl], local: 一个碗}
    - {name: a roll of paper, size: 12, cutout: "1F9FB", local: 一卷纸}
    - {name: a sponge, size: 11, cutout: "1F9FD", local: 一块百洁绵}
    - {name: an empty jar, size: 13, cutout: "1FAD9", local: 一个空玻璃罐}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3", local: 一个水桶}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1", local: 一个废纸篓}
  hallway:
    - {name: an empty jar, size: 13, cutout: "1FAD9", local: 一个空玻璃罐}
    - {name: an envelope, size: 22, cutout: "2709", local: 一个信封}
    - {name: a framed picture, size: 25, cutout: "1F5BC", local: 一幅带框的画}
    - {name: a torch, size: 18, cutout: "1F526", local: 一支手电筒}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6", local: 一个纸箱}
    - {name: shopping bags, size: 40, rests_on: ground, cutout: "1F6CD", local: 几个购物袋}
    - {name: a broom, size: 120, rests_on: ground, cutout: "1F9F9", local: 一把扫帚}
  garage:
    - {name: an empty jar, size: 13, cutout: "1FAD9", local: 一个空玻璃罐}
    - {name: a torch, size: 18, cutout: "1F526", local: 一支手电筒}
    - {name: a sponge, size: 11, cutout: "1F9FD", local: 一块百洁绵}
    - {name: a battery, size: 5, cutout: "1F50B", local: 一节电池}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3", local: 一个水桶}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6", local: 一个纸箱}
    - {name: a ladder, size: 180, rests_on: ground, cutout: "1FA9C", local: 一架梯子}
    - {name: a broom, size: 120, rests_on: ground, cutout: "1F9F9", local: 一把扫帚}
  workplace:
    - {name: a folder, size: 31, cutout: "1F4C1", local: 一个文件夹}
    - {name: an envelope, size: 22, cutout: "2709", local: 一个信封}
    - {name: a battery, size: 5, cutout: "1F50B", local: 一节电池}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1", local: 一个废纸篓}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6", local: 一个纸箱}
  garden:
    - {name: an empty jar, size: 13, cutout: "1FAD9", local: 一个空玻璃罐}
    - {name: a torch, size: 18, cutout: "1F526", local: 一支手电筒}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3", local: 一个水桶}
    - {name: a large stone, size: 35, rests_on: ground, cutout: "1FAA8", local: 一块大石头}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342", local: 几片落叶}
    - {name: a broom, size: 120, rests_on: ground, cutout: "1F9F9", local: 一把扫帚}
    - {name: a ladder, size: 180, rests_on: ground, cutout: "1FA9C", local: 一架梯子}
  park:
    - {name: a bench, size: 150, rests_on: ground, labels: [bench], local: 一条长凳}
    - {name: a fire hydrant, size: 75, rests_on: ground, labels: [fire hydrant], local: 一个消火栓}
    - {name: a large stone, size: 35, rests_on: ground, cutout: "1FAA8", local: 一块大石头}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342", local: 几片落叶}
    - {name: a feather, size: 15, rests_on: ground, cutout: "1FAB6", local: 一根翎羽}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1", local: 一个废纸篓}
  street:
    - {name: a fire hydrant, size: 75, rests_on: ground, labels: [fire hydrant], local: 一个消火栓}
    - {name: a parking meter, size: 140, rests_on: ground, labels: [parking meter], local: 一个停车计费器}
    - {name: a bench, size: 150, rests_on: ground, labels: [bench], local: 一条长凳}
    - {name: a road barrier, size: 120, rests_on: ground, cutout: "1F6A7", local: 一个路障}
    - {name: a postbox, size: 130, rests_on: ground, cutout: "1F4EE", local: 一个邮筒}
    - {name: a cardboard box, size: 40, rests_on: ground, cutout: "1F4E6", local: 一个纸箱}
    - {name: a waste bin, size: 35, rests_on: ground, cutout: "1F5D1", local: 一个废纸篓}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342", local: 几片落叶}
  beach:
    - {name: a large stone, size: 35, rests_on: ground, cutout: "1FAA8", local: 一块大石头}
    - {name: a seashell, size: 10, rests_on: ground, cutout: "1F41A", local: 一个贝壳}
    - {name: a feather, size: 15, rests_on: ground, cutout: "1FAB6", local: 一根翎羽}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342", local: 几片落叶}
  outdoors:
    - {name: a large stone, size: 35, rests_on: ground, cutout: "1FAA8", local: 一块大石头}
    - {name: fallen leaves, size: 25, rests_on: ground, cutout: "1F342", local: 几片落叶}
    - {name: a feather, size: 15, rests_on: ground, cutout: "1FAB6", local: 一根翎羽}
    - {name: a bucket, size: 30, rests_on: ground, cutout: "1FAA3", local: 一个水桶}
    - {name: a bench, size: 150, rests_on: ground, labels: [bench], local: 一条长凳}

occupations:
  [会计, 图书管理员, 电工, 药剂师, 笔译员, 客运调度员, 建筑师, 店长, 软件测试员, 保险文员, 理发师, 社工, 测绘员, 酒店前台, 精算师, 档案员, 审计员, 银行柜员, 出纳, 职业顾问, 公务员, 理赔员,
   文字编辑, 书记员, 海关关员, 数据分析师, 数据库管理员, 房产经纪人, 活动策划, 公益筹款人, 玻璃安装工, 口译员, 记者, 法务秘书, 电梯工程师, 信贷员, 锁匠, 物流规划员, 市场调研员, 助产士, 按揭顾问,
   公证员, 护士, 行政主管, 验光师, 律师助理, 薪酬专员, 康复治疗师, 水管工, 邮递员, 公关专员, 项目经理, 校对员, 采购员, 质检员, 放射技师, 招聘专员, 销售代表, 律师, 言语治疗师, 统计员, 税务顾问,
   规划师, 网站开发员]

temperaments:
  [开朗, 沉稳, 健谈, 爱讲冷笑话, 好奇, 务实, 腼腆, 容易激动, 认真, 随和, 体贴, 直率, 热心, 容易焦虑, 爱幻想, 有条理]

occasions:
  [出了点岔子, 走了好运, 遇到一件趣事, 陌生人帮了忙, 客人很佩服, 比以往都顺利, 我快迟到了, 一个孩子问了个问题, 我碰到了老同学, 我忘了一件事, 计划临时有变, 我被人夸了, 东西失而复得, 闹了个小误会,
   我尝试了新东西, 想起一段往事, 我难得有空, 我被人打断了, 有人来请教, 我犯了个小错, 一个意外的惊喜, 我兑现了承诺, 我等了好一阵, 我省了点钱, 一段安静的时光, 我很自豪, 我改了主意, 有人向我道谢, 一个奇妙的巧合,
   我又累又高兴]

pet_names:
  [豆豆, 团团, 球球, 乐乐, 旺财, 来福, 多多, 皮皮, 点点, 毛毛, 妞妞, 元宝, 笨笨, 嘟嘟, 糯糯, 贝贝, 跳跳, 胖墩, 小七, 阿宝]
